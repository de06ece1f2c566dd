layout(location = 0) in vec3 VertexPosition;
layout(location = 1) in vec4 LineColor;
uniform mat4 MVP;
out vec4 color;

void main() {
    color = LineColor;
    gl_Position = MVP * vec4(VertexPosition, 1);
}
