// The C interface to Bullet. It trusts its caller: Go checks every handle and
// number first. The structs mirror those of the Go files, field for field.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sf_world sf_world;
typedef struct { double x, y, z; } sf_vec;
typedef struct { double x, y, z, w; } sf_quat;
typedef struct { sf_vec position; sf_quat rotation; } sf_pose;
typedef struct { uint32_t index, stamp; } sf_handle;

enum { SF_BOX, SF_SPHERE, SF_CAPSULE, SF_CYLINDER, SF_HULL };
enum { SF_DYNAMIC, SF_UPRIGHT, SF_KINEMATIC };

typedef struct {
    sf_handle body;
    sf_pose pose;
    sf_vec velocity, spin, impulse, twist;
    double heft;
    uint8_t reset;
} sf_motion;

typedef struct {
    int32_t a, b;
    sf_vec point, normal, belt;
    double gap, friction, restitution, impulse;
} sf_contact;

typedef struct {
    int32_t a, b;
    sf_vec point, normal;
    double speed, low, high, impulse;
} sf_row;

typedef struct {
    sf_handle shape;
    sf_pose pose;
    int32_t first, count;
    double radius;
    sf_vec normal, point;
} sf_pair;

sf_world* sf_world_new(void);
void sf_world_free(sf_world* world);

void sf_shape_new(sf_world* world, uint32_t index, int kind, sf_vec half, const sf_vec* points, int count);
void sf_shape_free(sf_world* world, uint32_t index);
void sf_body_new(sf_world* world, uint32_t index, int kind, uint32_t shape, double mass, sf_vec inertia);
void sf_body_free(sf_world* world, uint32_t index);
// b is negative for a joint to the fixed world.
void sf_joint_new(sf_world* world, uint32_t index, int hinge, uint32_t a, int32_t b, sf_pose in_a, sf_pose in_b,
                  double low, double high);
void sf_joint_free(sf_world* world, uint32_t index);

void sf_step(sf_world* world, double dt, sf_motion* motions, int motion_count, sf_contact* contacts, int contact_count,
             const sf_handle* joints, int joint_count, sf_row* rows, int row_count);
void sf_closest(sf_world* world, sf_pair* pairs, int count, const sf_vec* points);

// Writes each face as its number of corners, then their indices. Returns how much of faces it used.
int sf_convex_hull(const sf_vec* points, int count, int32_t* faces, int capacity);

#ifdef __cplusplus
}
#endif
