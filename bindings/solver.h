// Bullet's sequential impulse solver, for one island at a time.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <vector>

#include "bullet.h"

// It fills Bullet's pools of bodies and rows itself, and has Bullet solve each
// row. solveGroup would need a btRigidBody and a btPersistentManifold for
// everything, gives each point its own friction, and turns bodies by libm's sine.
struct sf_solver : private btSequentialImpulseConstraintSolver {
    using btSequentialImpulseConstraintSolver::operator new;
    using btSequentialImpulseConstraintSolver::operator delete;

    void solve(const sf_tuning& tuning, const sf_island& island, sf_motion* motions, sf_manifold* manifolds, sf_row* rows);

private:
    // What a btSolverBody lacks.
    struct Mass {
        btMatrix3x3 inverseInertia;
        btVector3 impulse, twist;  // of the warm start
    };

    // A manifold's rows: one a point, two along the surface, and with several points one about the normal.
    struct Patch {
        btSolverConstraint* rows;
        int points;
        bool rubs, pushes;
        btScalar friction, levers[4];
    };

    void loadBodies(const sf_motion* motions, int count);
    btSolverConstraint* loadManifold(Patch& patch, const sf_manifold& manifold, btSolverConstraint* rows);
    void loadRow(btSolverConstraint& row, int a, int b, const btVector3& linear, const btVector3& angularA, const btVector3& angularB,
                 double speed, double low, double high, double impulse);
    void warmStart();

    btScalar solveRow(btSolverConstraint& row);
    btScalar solvePoints(const Patch& patch);
    btScalar solveFriction(const Patch& patch);
    void accelerate(int pass);
    void holdToScenery(const sf_manifold* manifolds, btScalar residual, bool all);
    bool aimPushes(const sf_tuning& tuning, const sf_manifold* manifolds);
    void pushApart(const sf_tuning& tuning, const sf_manifold* manifolds);

    btSolverBody& body(int index) { return m_tmpSolverBodyPool[index]; }
    btScalar speedOf(const btSolverConstraint& row);
    void setImpulse(btSolverConstraint& row, btScalar impulse);

    // Bullet moves only a solver body that names a rigid body.
    btRigidBody standIn{1, nullptr, nullptr};
    std::vector<Mass> masses;
    std::vector<Patch> patches;
    std::vector<uint8_t> pushed;  // for each body: an overlap has moved it
    btScalar lastProgress = 0;
    btScalar warmWork = 0;  // the warm start's impulses times their rows' speeds
};
