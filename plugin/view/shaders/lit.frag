uniform vec4 Look[5]; // see Material.RenderSetup
#define Tint Look[0]
#define Cutoff Look[2].w
#define FogColor Look[3].rgb
#define FogScale Look[4].x
#define FogOffset Look[4].y

#include <lights>

in vec3 viewPoint;
in vec4 lit;
#if POINT_LIGHTS > 0 || defined(DOUBLE_SIDED) || defined(SHEEN)
in vec3 viewNormal;
#endif
#if POINT_LIGHTS > 0
in vec3 unlit;
#endif
#ifdef DOUBLE_SIDED
in vec3 litBehind;
#endif
#ifdef IMAGE
uniform sampler2D Image;
#endif
#ifdef MASK
uniform sampler2D Mask;
#endif
#if defined(IMAGE) || defined(MASK)
in vec2 imagePoint;
#endif
#ifdef FADE
uniform float Opacity; // a model's own
#else
#define Opacity 1.0
#endif
#ifdef VEILED
uniform float Veil; // the camera's
#else
#define Veil 1.0
#endif
out vec4 FragColor;

#ifdef ATLAS
uniform sampler2D Atlas;
flat in int tileTop;
in vec3 texturePoint;
flat in vec4 tileU;
flat in vec3 tileV;

// tileColor fades from a texel to its block's mean as texels get smaller than
// pixels. Unlike filtering, that never bleeds between tiles, and it is cheap.
vec4 tileColor() {
    vec2 tilePoint = vec2(dot(vec4(texturePoint, 1), tileU), dot(texturePoint, tileV));
    ivec2 texel = (ivec2(floor(tilePoint)) & 63) + ivec2(0, tileTop);
    vec4 fine = texelFetch(Atlas, texel, 0);
    vec2 span = fwidth(tilePoint);
    float sharp = min(1.0, 1.3 / (span.x + span.y));
    return vec4(mix(texelFetch(Atlas, texel >> 4, 4).rgb, fine.rgb, sharp), fine.a);
}
#endif

void main() {
    vec4 color = lit;
    float away = length(viewPoint);
#if POINT_LIGHTS > 0 || defined(DOUBLE_SIDED) || defined(SHEEN)
    vec3 normal = viewNormal;
#endif
#ifdef DOUBLE_SIDED
    // gl_FrontFacing would be wrong under a mirroring transform.
    if (dot(normal, cross(dFdx(viewPoint), dFdy(viewPoint))) < 0.0) {
        color.rgb = litBehind;
        normal = -normal;
    }
#endif
#if POINT_LIGHTS > 0
    for (int i = 0; i < POINT_LIGHTS; i++) {
        vec3 toLight = PointLightPosition(i) - viewPoint;
        float d = max(length(toLight), 0.001);
        float decay = 1.0 + d * (PointLightLinearDecay(i) + d * PointLightQuadraticDecay(i));
        color.rgb += unlit * PointLightColor(i) * (max(dot(normal, toLight), 0.0) / (d * decay));
    }
#endif
#ifdef ATLAS
    color *= tileColor();
#endif
#ifdef SOLID_IMAGE
    color.rgb *= texture(Image, imagePoint).rgb;
#elif defined(IMAGE)
    color *= texture(Image, imagePoint);
#endif
#ifdef MASK
    color.a *= texture(Mask, imagePoint).a;
#endif
#ifdef CUTOUT
#ifdef VERTEX_COLORS
    float whole = Tint.a;
#else
    float whole = lit.a;
#endif
    // Interpolation can leave an alpha of 1 a hair short.
    if (color.a * 1.0001 < Cutoff * whole) {
        discard;
    }
    color.a = whole;
#endif
#if defined(FADE) || defined(VEILED)
    // Leaving out pixels by a 4 x 4 Bayer matrix needs no sorting, and shows no insides.
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int mixed = pixel.x ^ pixel.y;
    int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
    if (float(rank) + 0.5 > 16.0 * Opacity * Veil) {
        discard;
    }
#endif
#ifdef SHEEN
    // Water and glass hide more the flatter they are looked at.
    float grazing = 1.0 - abs(dot(normal, viewPoint)) / away;
    grazing *= grazing;
    color.a = mix(color.a, 1.0, grazing * grazing);
#endif
#ifndef SEE_THROUGH
    color.a = 1.0;
#endif
    FragColor = vec4(mix(color.rgb, FogColor, clamp(away * FogScale + FogOffset, 0.0, 1.0)), color.a);
}
