layout(location = 0) in vec3 VertexPosition;
layout(location = 1) in vec3 ShadowPoint; // from -1 to 1 across the shadow, and its darkness
uniform mat4 MVP;
out vec3 point;

void main() {
    point = ShadowPoint;
    gl_Position = MVP * vec4(VertexPosition, 1);
}
