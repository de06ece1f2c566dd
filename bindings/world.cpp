// Making and freeing shapes, bodies and joints.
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

// Bullet's own limits act only once they are passed, and so throw a door back. These two rows look a step ahead.
class LimitedHinge : public btHingeConstraint {
public:
    LimitedHinge(btRigidBody& a, btRigidBody& b, const btTransform& inA, const btTransform& inB, btScalar low, btScalar high)
        : btHingeConstraint(a, b, inA, inB), middle((low + high) / 2), half((high - low) / 2) {}

    void getInfo1(btConstraintInfo1* info) override {
        btHingeConstraint::getInfo1(info);
        info->m_numConstraintRows = freeRows + 2;
    }

    void getInfo2(btConstraintInfo2* info) override {
        btHingeConstraint::getInfo2(info);
        const btMatrix3x3 a = m_rbA.getWorldTransform().getBasis() * getAFrame().getBasis();
        const btMatrix3x3 b = m_rbB.getWorldTransform().getBasis() * getBFrame().getBasis();
        const btVector3 arm = a.getColumn(0);
        const btScalar angle = btNormalizeAngle(btAtan2(arm.dot(b.getColumn(1)), arm.dot(b.getColumn(0))) - middle);
        addStop(info, freeRows, b.getColumn(2), half + angle);
        addStop(info, freeRows + 1, -b.getColumn(2), half - angle);
    }

private:
    static constexpr int freeRows = 5;
    btScalar middle, half;

    // Keeps A from turning against the axis by more than gap.
    static void addStop(btConstraintInfo2* info, int row, const btVector3& axis, btScalar gap) {
        const btScalar recovery = btScalar(0.1);  // the share of an overshoot that a step undoes
        row *= info->rowskip;
        for (int i = 0; i < 3; i++) {
            info->m_J1angularAxis[row + i] = axis[i];
            info->m_J2angularAxis[row + i] = -axis[i];
        }
        info->m_constraintError[row] = -btMax(gap, gap * recovery) * info->fps;
        info->m_lowerLimit[row] = 0;
    }
};

}  // namespace

sf_world* sf_world_new(void) { return new sf_world(); }
void sf_world_free(sf_world* world) { delete world; }

void sf_shape_new(sf_world* world, uint32_t index, int kind, sf_vec half, const sf_vec* points, int count) {
    put(world->shapes, index, newShape(kind, in(half), points, count));
}

void sf_body_new(sf_world* world, uint32_t index, int kind, uint32_t shape, double mass, sf_vec inertia) {
    if (kind == SF_KINEMATIC) {
        put(world->bodies, index, new btRigidBody(0, nullptr, &world->nothing));
        world->bodies[index]->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        return;
    }
    btVector3 moments = in(inertia);
    if (kind == SF_DYNAMIC && moments.isZero()) world->shapes[shape]->calculateLocalInertia(btScalar(mass), moments);
    auto* body = new btRigidBody(btScalar(mass), nullptr, world->shapes[shape].get(), moments);
    body->setFlags(0);  // no gyroscopic torque: only bodies in contact would get it
    if (kind == SF_UPRIGHT) body->setAngularFactor(0);
    put(world->bodies, index, body);
}

void sf_joint_new(sf_world* world, uint32_t index, int hinge, uint32_t a, int32_t b, sf_pose in_a, sf_pose in_b,
                  double low, double high) {
    btRigidBody &first = *world->bodies[a], &second = b < 0 ? world->fixed : *world->bodies[b];
    if (!hinge) return put(world->joints, index, new btPoint2PointConstraint(first, second, in(in_a.position), in(in_b.position)));
    if (low == high) return put(world->joints, index, new btHingeConstraint(first, second, in(in_a), in(in_b)));
    put(world->joints, index, new LimitedHinge(first, second, in(in_a), in(in_b), btScalar(low), btScalar(high)));
}

void sf_shape_free(sf_world* world, uint32_t index) { world->shapes[index].reset(); }
void sf_body_free(sf_world* world, uint32_t index) { world->bodies[index].reset(); }
void sf_joint_free(sf_world* world, uint32_t index) { world->joints[index].reset(); }
