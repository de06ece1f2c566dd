// One step: impulses, Bullet's solver, Bullet's integrator.
#include "world.h"

namespace {

bool turns(const btRigidBody& body) { return !body.getAngularFactor().isZero(); }

// Also starts loading a later body, since those of a large crowd are not in the cache.
btRigidBody& bodyAt(const sf_world& world, const sf_motion* motions, int i, int count) {
    if (i + 8 < count) {
        const btRigidBody& later = *world.bodies[motions[i + 8].body.index];
        __builtin_prefetch(&later.getWorldTransform().getOrigin());
        __builtin_prefetch(&later.getLinearVelocity());
        __builtin_prefetch(&later.getLinearFactor());
        __builtin_prefetch(&later.getAngularFactor());
    }
    return *world.bodies[motions[i].body.index];
}

void load(btRigidBody& body, const sf_motion& motion) {
    body.getWorldTransform().setOrigin(in(motion.pose.position));
    if (motion.heft > 0) body.setMassProps(body.getMass() * btScalar(motion.heft), body.getLocalInertia() * btScalar(motion.heft));
    if (motion.reset) body.setLinearVelocity(in(motion.velocity));
    body.applyCentralImpulse(in(motion.impulse));
    if (!turns(body)) return;
    body.getWorldTransform().setRotation(in(motion.pose.rotation));
    body.updateInertiaTensor();
    if (motion.reset) body.setAngularVelocity(in(motion.spin));
    body.applyTorqueImpulse(in(motion.twist));
}

void integrate(btRigidBody& body, sf_motion& motion, btScalar dt) {
    btVector3 moved = body.getWorldTransform().getOrigin() - in(motion.pose.position) + body.getLinearVelocity() * dt;
    if (turns(body)) {
        btTransform next;
        body.predictIntegratedTransform(dt, next);
        motion.pose.rotation = out(next.getRotation());
        motion.spin = out(body.getAngularVelocity());
    }
    if (motion.heft > 0) body.setMassProps(body.getMass() / btScalar(motion.heft), body.getLocalInertia() / btScalar(motion.heft));
    // Adding in double keeps slow motion alive far from the origin, in a float32 build too.
    sf_vec& position = motion.pose.position;
    position = {position.x + moved.x(), position.y + moved.y(), position.z + moved.z()};
    motion.velocity = out(body.getLinearVelocity());
}

void describe(btManifoldPoint& point, const sf_contact& contact, const btRigidBody& a, const btRigidBody& b) {
    const btVector3 at = in(contact.point), normal = in(contact.normal), belt = in(contact.belt);
    point = btManifoldPoint(at, at, normal, btScalar(contact.gap));
    point.m_positionWorldOnA = point.m_positionWorldOnB = at;
    point.m_combinedFriction = btScalar(contact.friction);
    point.m_combinedRestitution = btScalar(contact.restitution);
    point.m_appliedImpulse = btScalar(contact.impulse);

    // Friction acts along two axes. With one along the slip, sliding is alike in every direction.
    btVector3 slip = a.getVelocityInLocalPoint(at - a.getCenterOfMassPosition()) -
                     b.getVelocityInLocalPoint(at - b.getCenterOfMassPosition()) - belt;
    slip -= normal * normal.dot(slip);
    point.m_contactPointFlags = BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
    if (slip.length2() > btScalar(1e-6)) {
        point.m_lateralFrictionDir1 = slip.normalized();
        point.m_lateralFrictionDir2 = point.m_lateralFrictionDir1.cross(normal);
    } else {
        btPlaneSpace1(normal, point.m_lateralFrictionDir1, point.m_lateralFrictionDir2);
        point.m_contactPointFlags |= Solver::atRest;
    }
    point.m_contactMotion1 = belt.dot(point.m_lateralFrictionDir1);
    point.m_contactMotion2 = belt.dot(point.m_lateralFrictionDir2);
}

// Packs runs of contacts between the same two bodies into manifolds.
void loadContacts(sf_world& world, const sf_motion* motions, const sf_contact* contacts, int count) {
    size_t used = 0;
    for (int i = 0; i < count; i++) {
        const sf_contact& contact = contacts[i];
        const btRigidBody& a = *world.bodies[motions[contact.a].body.index];
        const btRigidBody& b = contact.b < 0 ? world.fixed : *world.bodies[motions[contact.b].body.index];
        if (i == 0 || contact.a != contacts[i - 1].a || contact.b != contacts[i - 1].b ||
            world.manifolds[used - 1].getNumContacts() == MANIFOLD_CACHE_SIZE) {
            if (used == world.manifolds.size()) world.manifolds.emplace_back(&a, &b, 0, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
            world.manifolds[used].setBodies(&a, &b);
            world.manifolds[used++].setNumContacts(0);
        }
        btPersistentManifold& manifold = world.manifolds[used - 1];
        manifold.setNumContacts(manifold.getNumContacts() + 1);
        describe(manifold.getContactPoint(manifold.getNumContacts() - 1), contact, a, b);
    }
    world.solvedManifolds.clear();
    for (size_t i = 0; i < used; i++) world.solvedManifolds.push_back(&world.manifolds[i]);
}

void solve(sf_world& world, btScalar dt) {
    btContactSolverInfo info;
    info.m_timeStep = dt;
    info.m_numIterations = world.solver.rows.empty() ? 24 : 100;
    info.m_leastSquaresResidualThreshold = btScalar(1e-14);
    info.m_erp = btScalar(0.4);
    info.m_splitImpulsePenetrationThreshold = 0;  // overlap is undone by position alone, so it adds no speed
    info.m_warmstartingFactor = 1;
    info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
    info.m_solverMode |= SOLVER_INTERLEAVE_CONTACT_AND_FRICTION_CONSTRAINTS;  // tall stacks settle in half the time
    // The solver finds its bodies through the manifolds and joints, so free ones cost nothing.
    world.solver.solveGroup(nullptr, 0, world.solvedManifolds.data(), int(world.solvedManifolds.size()),
                            world.solvedJoints.data(), int(world.solvedJoints.size()), info, nullptr, nullptr);
}

}  // namespace

void sf_step(sf_world* world, double dt, sf_motion* motions, int motion_count, sf_contact* contacts, int contact_count,
             const sf_handle* joints, int joint_count, sf_row* rows, int row_count) {
    for (int i = 0; i < motion_count; i++) load(bodyAt(*world, motions, i, motion_count), motions[i]);
    loadContacts(*world, motions, contacts, contact_count);
    world->solvedJoints.clear();
    for (int i = 0; i < joint_count; i++) world->solvedJoints.push_back(world->joints[joints[i].index].get());

    world->solver.rows.clear();
    for (int i = 0; i < row_count; i++) {
        const sf_row& r = rows[i];
        world->solver.rows.push_back({world->bodies[motions[r.a].body.index].get(), r.b < 0 ? &world->fixed : world->bodies[motions[r.b].body.index].get(),
                                      in(r.point), in(r.normal), btScalar(r.speed), btScalar(r.low), btScalar(r.high), btScalar(r.impulse), {}});
    }
    if (contact_count + joint_count + row_count > 0) solve(*world, btScalar(dt));
    for (int i = 0; i < row_count; i++) rows[i].impulse = world->solver.rows[i].solved.m_appliedImpulse;

    for (const btPersistentManifold* manifold : world->solvedManifolds)
        for (int i = 0; i < manifold->getNumContacts(); i++) (contacts++)->impulse = manifold->getContactPoint(i).m_appliedImpulse;
    for (int i = 0; i < motion_count; i++) integrate(bodyAt(*world, motions, i, motion_count), motions[i], btScalar(dt));
}
