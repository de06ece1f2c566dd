// Making and freeing shapes and bodies.
#include "world.h"

namespace {

template <typename T, typename U>
void put(std::vector<std::unique_ptr<T>>& table, uint32_t index, U* made) {
    if (table.size() <= index) table.resize(index + 1);
    table[index].reset(made);
}

btConvexShape* newHull(const sf_vec* points, int count) {
    auto* hull = new btConvexHullShape();
    for (int i = 0; i < count; i++) hull->addPoint(in(points[i]), false);
    hull->setMargin(0);
    hull->recalcLocalAabb();
    return hull;
}

btConvexShape* newShape(int kind, const btVector3& half, const sf_vec* points, int count) {
    switch (kind) {
    case SF_SPHERE: return new btSphereShape(half.x());
    case SF_CAPSULE: return new btCapsuleShape(half.x(), 2 * (half.y() - half.x()));
    case SF_HULL: return newHull(points, count);
    }
    // These two keep their margin inside their size. The default would cut 3 cm off each corner.
    btConvexShape* shape = kind == SF_BOX ? static_cast<btConvexShape*>(new btBoxShape(half)) : new btCylinderShape(half);
    shape->setMargin(btMin(btScalar(0.01), half[half.minAxis()] / 10));
    return shape;
}

}  // namespace

sf_world* sf_world_new(void) { return new sf_world(); }
void sf_world_free(sf_world* world) { delete world; }

void sf_shape_new(sf_world* world, uint32_t index, int kind, sf_vec half, const sf_vec* points, int count) {
    put(world->shapes, index, newShape(kind, in(half), points, count));
}

void sf_body_new(sf_world* world, uint32_t index, uint32_t shape, double mass) {
    auto* body = new btRigidBody(btScalar(mass), nullptr, world->shapes[shape].get());
    body->setAngularFactor(0);
    put(world->bodies, index, body);
}

void sf_shape_free(sf_world* world, uint32_t index) { world->shapes[index].reset(); }
void sf_body_free(sf_world* world, uint32_t index) { world->bodies[index].reset(); }
