// Bullet's solver, with round friction.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <vector>

// Bullet bounds friction along each of two axes, which makes it 41% stronger on
// their diagonal. This bounds it by a circle at the contacts that are at rest.
// One that slips has an axis along the slip, and needs no help.
class Solver : public btSequentialImpulseConstraintSolver {
public:
    // A bit of m_contactPointFlags that Bullet does not use.
    static constexpr int atRest = 1 << 16;

    struct Row {
        btRigidBody *a, *b;
        btVector3 point, normal;
        btScalar speed, low, high, impulse;
        btSolverConstraint solved;
    };
    std::vector<Row> rows;

protected:
    void convertContacts(btPersistentManifold** manifolds, int count, const btContactSolverInfo& info) override {
        btSequentialImpulseConstraintSolver::convertContacts(manifolds, count, info);
        for (Row& r : rows) {
            btSolverConstraint& c = r.solved;
            c.m_solverBodyIdA = getOrInitSolverBody(*r.a, info.m_timeStep), c.m_solverBodyIdB = getOrInitSolverBody(*r.b, info.m_timeStep);
            c.m_contactNormal1 = r.normal, c.m_contactNormal2 = -r.normal;
            c.m_relpos1CrossNormal.setZero(), c.m_angularComponentA.setZero();
            c.m_relpos2CrossNormal = (r.point - r.b->getCenterOfMassPosition()).cross(-r.normal);
            c.m_angularComponentB = r.b->getInvInertiaTensorWorld() * c.m_relpos2CrossNormal * r.b->getAngularFactor();
            c.m_jacDiagABInv = 1 / (r.a->getInvMass() + r.b->getInvMass() + c.m_angularComponentB.dot(c.m_relpos2CrossNormal));
            c.m_rhs = (r.speed - r.normal.dot(r.a->getLinearVelocity() - r.b->getLinearVelocity()) - c.m_relpos2CrossNormal.dot(r.b->getAngularVelocity())) * c.m_jacDiagABInv;
            c.m_cfm = 0, c.m_lowerLimit = r.low, c.m_upperLimit = r.high, c.m_appliedImpulse = 0;
            setImpulse(c, btClamped(r.impulse, r.low, r.high));
        }
    }

    btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount, btPersistentManifold** manifolds,
                                  int manifoldCount, btTypedConstraint** joints, int jointCount, const btContactSolverInfo& info,
                                  btIDebugDraw* drawer) override {
        btScalar residual = btSequentialImpulseConstraintSolver::solveSingleIteration(iteration, bodies, bodyCount, manifolds, manifoldCount, joints, jointCount, info, drawer);
        for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); i++) {
            btSolverConstraint &first = frictionOf(i, 0), &second = frictionOf(i, 1);
            const btScalar x = first.m_appliedImpulse, y = second.m_appliedImpulse, squared = x * x + y * y;
            const btSolverConstraint& contact = m_tmpSolverContactConstraintPool[i];
            const btScalar most = first.m_friction * contact.m_appliedImpulse;
            if (!(squared > most * most)) continue;
            if (most > 0 && !(static_cast<const btManifoldPoint*>(contact.m_originalContactPoint)->m_contactPointFlags & atRest)) continue;
            const btScalar share = most / btSqrt(squared), change = (1 - share) / first.m_jacDiagABInv;
            setImpulse(first, x * share);
            setImpulse(second, y * share);
            residual = btMax(residual, squared * change * change);
        }
        for (Row& r : rows) {
            const btScalar change = resolveSingleConstraintRowGeneric(m_tmpSolverBodyPool[r.solved.m_solverBodyIdA], m_tmpSolverBodyPool[r.solved.m_solverBodyIdB], r.solved);
            residual = btMax(residual, change * change);
        }
        return residual;
    }

private:
    btSolverConstraint& frictionOf(int contact, int axis) {
        return m_tmpSolverContactFrictionConstraintPool[m_tmpSolverContactConstraintPool[contact].m_frictionIndex + axis];
    }

    void setImpulse(btSolverConstraint& row, btScalar impulse) {
        const btScalar change = impulse - row.m_appliedImpulse;
        if (change == 0) return;
        row.m_appliedImpulse = impulse;
        btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA], &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
        a.internalApplyImpulse(row.m_contactNormal1 * a.internalGetInvMass(), row.m_angularComponentA, change);
        b.internalApplyImpulse(row.m_contactNormal2 * b.internalGetInvMass(), row.m_angularComponentB, change);
    }
};
