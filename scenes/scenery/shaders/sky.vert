layout(location = 0) in vec3 VertexPosition;
uniform vec3 Rays[3]; // in the world: to the picture's right edge, its top edge and its middle
out vec3 ray;

void main() {
    ray = Rays[0] * VertexPosition.x + Rays[1] * VertexPosition.y + Rays[2];
    gl_Position = vec4(VertexPosition.xy, 1, 1);
}
