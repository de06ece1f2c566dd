// Sun and ambient light are worked out here, once a vertex: a software
// renderer pays dearly for each instruction that runs once a pixel.

// g3n binds a geometry's attributes only once, so every variant of this
// program has to keep them at the same locations.
layout(location = 0) in vec3 VertexPosition; // in cells from the chunk's low corner
layout(location = 1) in vec3 VertexPacked;   // three bytes each: normal; colour; alpha, shade and sky light
layout(location = 2) in vec4 VertexSurface;  // flow in cells a second along X and Z; the tile; three bytes of lamp light

uniform mat4 Placement[2]; // see chunkMesh.RenderSetup
#define ModelView Placement[0]
#define Projection Placement[1]
uniform vec3 Up;         // in view space
uniform vec4 Weather[2]; // see terrainMaterial.RenderSetup
#define Time Weather[0].w

#include <lights>

out vec3 viewPoint;
out vec4 lit;
out vec2 tilePoint;  // in texels
flat out ivec4 tile; // its left and top, its side less 1, and the logarithm of a block's side
#if POINT_LIGHTS > 0 || defined(SEE_THROUGH)
out vec3 viewNormal;
#endif
#if POINT_LIGHTS > 0
out vec3 unlit;
#endif

vec3 bytes(float number) {
    return vec3((ivec3(number) >> ivec3(16, 8, 0)) & 255);
}

// onFace returns the vertex's place on its face's picture, in cells. No side is mirrored.
vec2 onFace(vec3 normal, vec2 flow) {
    vec3 p = VertexPosition;
    if (abs(normal.y) <= 0.6) {
        return vec2(abs(normal.x) > abs(normal.z) ? -sign(normal.x) * p.z : sign(normal.z) * p.x, -p.y);
    }
    float speed = length(flow);
    vec2 along = speed > 0.0 ? flow / speed : vec2(1, 0);
    return vec2(dot(p.xz, along) - mod(speed * Time, 4.0), sign(normal.y) * dot(p.xz, vec2(-along.y, along.x)));
}

// daylight is the light of the scene on a face with this view-space normal.
vec3 daylight(vec3 normal) {
    float up = dot(normal, Up);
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
    return max(sum, 0.0);
}

void main() {
    vec3 normal = bytes(VertexPacked.x) / 127.0 - 1.0;
    vec3 extra = bytes(VertexPacked.z) / 255.0;
    vec3 color = bytes(VertexPacked.y) / 255.0 * extra.y;

    int place = int(VertexSurface.z); // see paint.Tile
    int sideBits = place >> 16 & 15;
    float glow = float(place >> 21 & 1);
    tile = ivec4((place & 127) * 16, (place >> 7 & 511) * 16, (1 << sideBits) - 1, sideBits - 2 * (place >> 20 & 1));
    tilePoint = float(1 << tile.w) * onFace(normal, VertexSurface.xy);

    normal = normalize(mat3(ModelView) * normal);
    vec3 sky = daylight(normal) * extra.z;
    // A lamp fills up what the sky leaves, so that it does not glare at noon.
    vec3 light = sky + bytes(VertexSurface.w) / 255.0 * max(1.0 - sky, 0.0);
    lit = vec4(color * mix(light, vec3(1), glow), extra.x);
#if POINT_LIGHTS > 0 || defined(SEE_THROUGH)
    viewNormal = normal;
#endif
#if POINT_LIGHTS > 0
    unlit = color * (1.0 - glow);
#endif
    viewPoint = (ModelView * vec4(VertexPosition, 1)).xyz;
    gl_Position = Projection * vec4(viewPoint, 1);
}
