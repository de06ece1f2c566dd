// The C interface to Bullet. It trusts its caller: Go checks every handle and
// number first. The structs mirror those of the Go files, field for field.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sf_world sf_world;
typedef struct sf_solver sf_solver;
typedef struct { double x, y, z; } sf_vec;
typedef struct { double x, y, z, w; } sf_quat;
typedef struct { sf_vec position; sf_quat rotation; } sf_pose;
typedef struct { uint32_t index, stamp; } sf_handle;

enum { SF_BOX, SF_SPHERE, SF_CAPSULE, SF_CYLINDER, SF_HULL };

typedef struct {
    sf_handle body;
    uint8_t reset;
    double mass;
    sf_vec velocity, impulse, spin, diagonal, products, shift, turn;
} sf_motion;

typedef struct {
    sf_vec arm;
    double speed, gap, impulse;
} sf_point;

typedef struct {
    int32_t a, b, count;
    sf_vec normal, offset, center, belt, rub;
    double friction, most, swirl, twist;
    sf_point points[4];
} sf_manifold;

typedef struct {
    int32_t a, b;
    sf_vec linear, angular_a, angular_b;
    double speed, low, high, impulse;
} sf_row;

typedef struct { int32_t first, motions, manifolds, rows, iterations; double residual; } sf_island;
typedef struct { double dt, slop, recovery, push_speed; int32_t push_iterations; } sf_tuning;

sf_world* sf_world_new(void);
void sf_world_free(sf_world* world);

void sf_shape_new(sf_world* world, uint32_t index, int kind, sf_vec half, const sf_vec* points, int count);
void sf_shape_free(sf_world* world, uint32_t index);
void sf_body_new(sf_world* world, uint32_t index, uint32_t shape, double mass);
void sf_body_free(sf_world* world, uint32_t index);

// The world frees its solvers.
sf_solver* sf_solver_new(sf_world* world);
void sf_solve(sf_world* world, sf_solver* solver, const sf_tuning* tuning, sf_motion* motions, int motion_count,
              sf_manifold* manifolds, sf_row* rows, const sf_island* islands, int island_count);

typedef struct { sf_vec normal, point; } sf_witness;
sf_witness sf_closest(const sf_world* world, uint32_t shape, sf_pose pose, const sf_vec* points, int count);

// Writes each face as its number of corners, then their indices. Returns how much of faces it used.
int sf_convex_hull(const sf_vec* points, int count, int32_t* faces, int capacity);

#ifdef __cplusplus
}
#endif
