uniform vec4 Weather[2]; // see terrainMaterial.RenderSetup
#define FogColor Weather[0].rgb
#define FogScale Weather[1].x
#define FogOffset Weather[1].y
uniform sampler2D Sheet;

#include <lights>

in vec3 viewPoint;
in vec4 lit;
in vec2 tilePoint;
flat in ivec4 tile;
#if POINT_LIGHTS > 0 || defined(SEE_THROUGH)
in vec3 viewNormal;
#endif
#if POINT_LIGHTS > 0
in vec3 unlit;
#endif
out vec4 FragColor;

// tileColor fades from a texel to its block's mean as texels get smaller than
// pixels. Unlike filtering, that never bleeds between tiles, and it is cheap.
vec4 tileColor() {
    ivec2 texel = (ivec2(floor(tilePoint)) & tile.z) + tile.xy;
    vec2 spans = fwidth(tilePoint);
    float span = spans.x + spans.y;
#ifdef LARGE_TILES
    // A large picture first halves, down to 16 texels a block.
    int level = clamp(int(log2(span) + 0.5), 0, tile.w - 4);
    vec4 fine = texelFetch(Sheet, texel >> level, level);
    vec3 mean = texelFetch(Sheet, texel >> tile.w, tile.w).rgb;
    span /= float(1 << (tile.w - 4));
#else
    vec4 fine = texelFetch(Sheet, texel, 0);
    vec3 mean = texelFetch(Sheet, texel >> 4, 4).rgb;
#endif
    return vec4(mix(mean, fine.rgb, min(1.0, 1.3 / span)), fine.a);
}

void main() {
    vec4 color = lit;
    float away = length(viewPoint);
#if POINT_LIGHTS > 0
    for (int i = 0; i < POINT_LIGHTS; i++) {
        vec3 toLight = PointLightPosition(i) - viewPoint;
        float d = max(length(toLight), 0.001);
        float decay = 1.0 + d * (PointLightLinearDecay(i) + d * PointLightQuadraticDecay(i));
        color.rgb += unlit * PointLightColor(i) * (max(dot(viewNormal, toLight), 0.0) / (d * decay));
    }
#endif
    color *= tileColor();
#ifdef SEE_THROUGH
    // Water and glass hide more the flatter they are looked at.
    float grazing = 1.0 - abs(dot(viewNormal, viewPoint)) / away;
    grazing *= grazing;
    color.a = mix(color.a, 1.0, grazing * grazing);
#else
#ifdef CUT_OUTS
    if (color.a < 0.5) {
        discard;
    }
#endif
    color.a = 1.0;
#endif
    FragColor = vec4(mix(color.rgb, FogColor, clamp(away * FogScale + FogOffset, 0.0, 1.0)), color.a);
}
