uniform sampler2D MatTexture;
in vec2 point;
in float opacity;
out vec4 FragColor;

void main() {
    FragColor = texture(MatTexture, point, -0.5) * vec4(1, 1, 1, opacity);
}
