// What the C++ files share: the world's tables, and conversions.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "bullet.h"
#include "solver.h"

// There is no btDynamicsWorld. The caller finds the pairs and keeps the
// contacts, so that no cache in Bullet outlives a step.
struct sf_world {
    std::vector<std::unique_ptr<btConvexShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::vector<std::unique_ptr<sf_solver>> solvers;
};

inline btVector3 in(const sf_vec& v) { return {btScalar(v.x), btScalar(v.y), btScalar(v.z)}; }
inline btQuaternion in(const sf_quat& q) { return {btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)}; }
inline sf_vec out(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
