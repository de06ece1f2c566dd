layout(location = 0) in vec3 VertexPosition;
uniform mat4 Projection;
uniform vec4 Label[2]; // the centre in view space, and the opacity; half the size
out vec2 point;
out float opacity;

void main() {
    point = 0.5 + vec2(0.5, -0.5) * VertexPosition.xy;
    opacity = Label[0].w;
    gl_Position = Projection * vec4(Label[0].xyz + vec3(VertexPosition.xy * Label[1].xy, 0), 1);
}
