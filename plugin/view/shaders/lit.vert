// Sun and ambient light are worked out here, once a vertex: a software
// renderer pays dearly for each instruction that runs once a pixel.

// g3n binds a geometry's attributes only once, so every variant of this
// program has to keep them at the same locations.
layout(location = 0) in vec3 VertexPosition;
layout(location = 1) in vec3 VertexNormal;
#ifdef VERTEX_COLORS
layout(location = 2) in vec4 VertexColor; // OpenGL adds an alpha of 1 to three numbers
#endif
#if defined(IMAGE) || defined(MASK)
layout(location = 3) in vec2 VertexTexcoord;
out vec2 imagePoint;
#endif
#ifdef BONE_INFLUENCERS
layout(location = 4) in vec4 matricesIndices;
layout(location = 5) in vec4 matricesWeights;
uniform mat4 mBones[TOTAL_BONES];
#endif

uniform mat4 ModelMatrix;
uniform mat4 ModelViewMatrix;
uniform mat4 MVP;
uniform mat3 NormalMatrix;
uniform vec4 Look[5]; // see Material.RenderSetup
#define Tint Look[0]
#define TextureScale Look[1].xyz
#define Glow Look[1].w
#define Flow Look[2].xy
#define Time Look[2].z

#include <lights>

invariant gl_Position; // two passes over one surface must agree on its depth
out vec3 viewPoint;
out vec4 lit;
#if POINT_LIGHTS > 0 || defined(DOUBLE_SIDED) || defined(SHEEN)
out vec3 viewNormal;
#endif
#if POINT_LIGHTS > 0
out vec3 unlit;
#endif
#ifdef DOUBLE_SIDED
out vec3 litBehind;
#endif

#ifdef ATLAS
flat out int tileTop;
// The corners of a curved mesh's triangle may disagree about the projection,
// so one of them chooses it and each pixel applies it.
out vec3 texturePoint;
flat out vec4 tileU;
flat out vec3 tileV;

// project chooses the tile for a face, and the axes along which it lies.
void project(vec3 normal, vec2 flow, out vec4 u, out vec3 v) {
    int face = 1;
    u = abs(normal.x) > abs(normal.z) ? vec4(0, 0, 1, 0) : vec4(1, 0, 0, 0);
    v = vec3(0, -1, 0);
    if (abs(normal.y) > 0.6) {
        face = normal.y > 0.0 ? 0 : 2;
        float speed = length(flow);
        vec2 along = speed > 0.0 ? flow / speed : vec2(1, 0);
        u = vec4(along.x, 0, along.y, -mod(speed * Time, 4.0));
        v = vec3(-along.y, 0, along.x);
    }
    tileTop = face * 64;
}
#endif

// daylight is the light on a face with this view-space normal, of which the
// share up points at the sky.
vec3 daylight(vec3 normal, float up) {
    vec3 sum = vec3(0);
#if AMB_LIGHTS > 0
    for (int i = 0; i < AMB_LIGHTS; i++) {
        sum += AmbientLightColor[i] * (1.0 + 0.06 * (up - abs(up)));
    }
#endif
#if DIR_LIGHTS > 0
    for (int i = 0; i < DIR_LIGHTS; i++) {
        float facing = dot(normal, normalize(DirLightPosition(i)));
        // Faces turned from the sun darken a little, so that they differ too.
        sum += DirLightColor(i) * max(facing, 0.12 * facing * min(float(AMB_LIGHTS), 1.0));
    }
#endif
#if AMB_LIGHTS + DIR_LIGHTS + POINT_LIGHTS == 0
    sum = vec3(0.65 + 0.2 * up + 0.15 * normal.z);
#endif
    return mix(max(sum, 0.0), vec3(1), Glow);
}

void main() {
    vec4 position = vec4(VertexPosition, 1);
    vec4 color = Tint;
    vec3 normal = VertexNormal;
#ifdef ATLAS
    project(normal, Flow * TextureScale.xz, tileU, tileV);
    tileU.w *= 16.0;
    texturePoint = 16.0 * (VertexPosition * TextureScale + 0.5);
#endif
#ifdef VERTEX_COLORS
    color *= VertexColor;
#endif
#if defined(IMAGE) || defined(MASK)
    imagePoint = VertexTexcoord;
#endif
#ifdef BONE_INFLUENCERS
    mat4 skin = mBones[int(matricesIndices.x)] * matricesWeights.x
              + mBones[int(matricesIndices.y)] * matricesWeights.y
              + mBones[int(matricesIndices.z)] * matricesWeights.z
              + mBones[int(matricesIndices.w)] * matricesWeights.w;
    position = vec4((skin * position).xyz, 1);
    normal = mat3(skin) * normal;
#endif

    float up = normalize(mat3(ModelMatrix) * normal).y;
    normal = normalize(NormalMatrix * normal);
    lit = vec4(color.rgb * daylight(normal, up), color.a);
#ifdef DOUBLE_SIDED
    litBehind = color.rgb * daylight(-normal, -up);
#endif
#if POINT_LIGHTS > 0 || defined(DOUBLE_SIDED) || defined(SHEEN)
    viewNormal = normal;
#endif
#if POINT_LIGHTS > 0
    unlit = color.rgb * (1.0 - Glow);
#endif
    viewPoint = (ModelViewMatrix * position).xyz;
    gl_Position = MVP * position;
}
