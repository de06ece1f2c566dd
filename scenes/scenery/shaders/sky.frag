uniform vec4 Sky[4];
#define Top Sky[0].rgb
#define Cover Sky[0].a
#define Horizon Sky[1].rgb
#define Drift Sky[1].a
#define ToSun Sky[2].xyz
#define Clarity Sky[2].w
#define SunColor Sky[3].rgb

uniform sampler2D MatTexture;
in vec3 ray;
out vec4 FragColor;

void main() {
    vec3 direction = normalize(ray);
    float low = 1.0 - max(direction.y, 0.0);
    vec3 color = mix(Top, Horizon, low * low * low);

#ifdef STARS
    vec3 cell = floor(direction * 70.0);
    vec3 chance = fract(cell * vec3(0.1731, 0.3113, 0.2377));
    chance = fract((chance + dot(chance, chance.yzx + 19.19)) * (chance.zxy + 7.7) * 13.0);
    float miss = length(direction * 70.0 - cell - 0.25 - 0.5 * chance);
    color += max(1.0 - miss * 5.5, 0.0) * step(0.5, chance.x) * (0.6 + 1.4 * chance.y);
#endif

    float offSun = 1.0 - dot(direction, ToSun);
    color += SunColor * (clamp(3.0 - offSun * 3000.0, 0.0, 1.0) + 0.3 / (1.0 + offSun * 150.0));

#ifdef CLOUDS
    vec2 onCeiling = direction.xz / (1.22 - low);
    float thickness = textureLod(MatTexture, onCeiling * 0.2 + vec2(Drift, 0), 0.0).r - 0.72 + 0.44 * Cover;
    vec3 cloud = vec3(max(Horizon.r, max(Horizon.g, Horizon.b)) * (1.05 - 0.4 * thickness));
    color = mix(color, cloud, clamp(thickness * 9.0, 0.0, 0.92) * clamp(direction.y * 7.0, 0.0, 1.0));
#endif
    FragColor = vec4(mix(Horizon, color, Clarity), 1);
}
