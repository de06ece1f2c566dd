// What the C++ files share: the world's tables, and conversions.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "bullet.h"
#include "solver.h"

// There is no btDynamicsWorld. The caller finds the pairs and keeps the
// contacts, so that nothing hidden in Bullet outlives a step.
struct sf_world {
    btEmptyShape nothing;
    btRigidBody fixed{0, nullptr, &nothing};
    Solver solver;
    std::vector<std::unique_ptr<btConvexShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::vector<std::unique_ptr<btTypedConstraint>> joints;

    // Reused by each step.
    std::vector<btPersistentManifold> manifolds;
    std::vector<btPersistentManifold*> solvedManifolds;
    std::vector<btTypedConstraint*> solvedJoints;
    std::vector<btVector3> cloud;
};

inline btVector3 in(const sf_vec& v) { return {btScalar(v.x), btScalar(v.y), btScalar(v.z)}; }
inline btQuaternion in(const sf_quat& q) { return {btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)}; }
inline btTransform in(const sf_pose& p) { return btTransform(in(p.rotation), in(p.position)); }
inline sf_vec out(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline sf_quat out(const btQuaternion& q) { return {q.x(), q.y(), q.z(), q.w()}; }
