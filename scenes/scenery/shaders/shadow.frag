in vec3 point;
out vec4 FragColor;

void main() {
    FragColor = vec4(0.02, 0.04, 0.1, point.z * smoothstep(0.0, 0.75, 1.0 - dot(point.xy, point.xy)));
}
