// One step: impulses, then each island's velocities, then its overlaps.
#include <cmath>

#include "world.h"

// Body 0 is the fixed world, so a motion's index is one less than its body's.
void sf_solver::loadBodies(const sf_motion* motions, int count) {
    m_tmpSolverBodyPool.resizeNoInitialize(count + 1);
    if (int(masses.size()) <= count) masses.resize(count + 1);
    static constexpr sf_motion fixed{};
    for (int i = 0; i <= count; i++) {
        const sf_motion& motion = i == 0 ? fixed : motions[i - 1];
        const btScalar inverse = i == 0 ? 0 : btScalar(1 / motion.mass);
        const btVector3 d = in(motion.diagonal), p = in(motion.products);
        btSolverBody& b = body(i);
        b.m_originalBody = i == 0 ? nullptr : &standIn;
        b.m_invMass.setValue(inverse, inverse, inverse);
        b.m_linearFactor = b.m_angularFactor = btVector3(1, 1, 1);
        b.m_deltaLinearVelocity = in(motion.velocity);
        b.m_deltaAngularVelocity = in(motion.spin);
        masses[i].inverseInertia.setValue(d.x(), p.z(), p.y(), p.z(), d.y(), p.x(), p.y(), p.x(), d.z());
        masses[i].impulse.setZero();
        masses[i].twist.setZero();
    }
    warmWork = 0;
}

inline void sf_solver::loadRow(btSolverConstraint& row, int a, int b, const btVector3& linear, const btVector3& angularA,
                               const btVector3& angularB, double speed, double low, double high, double impulse) {
    Mass &first = masses[row.m_solverBodyIdA = a + 1], &second = masses[row.m_solverBodyIdB = b + 1];
    row.m_contactNormal1 = linear;
    row.m_contactNormal2 = -linear;
    row.m_relpos1CrossNormal = angularA;
    row.m_relpos2CrossNormal = -angularB;
    row.m_angularComponentA = first.inverseInertia * angularA;
    row.m_angularComponentB = b < 0 ? btVector3(0, 0, 0) : second.inverseInertia * -angularB;
    const btScalar give = (body(a + 1).m_invMass.x() + body(b + 1).m_invMass.x()) * linear.length2() +
                          row.m_angularComponentA.dot(angularA) - row.m_angularComponentB.dot(angularB);
    row.m_jacDiagABInv = 1 / btMax(give, btScalar(1e-24));
    row.m_rhs = btScalar(speed) * row.m_jacDiagABInv;
    row.m_friction = give;  // unused by Bullet's row solver
    row.m_cfm = 0;
    row.m_lowerLimit = btScalar(low);
    row.m_upperLimit = btScalar(high);
    const btScalar warm = row.m_appliedImpulse = btScalar(btClamped(impulse, low, high));
    if (warm == 0) return;
    first.impulse += linear * warm;
    first.twist += angularA * warm;
    warmWork += warm * btScalar(speed);
    if (b < 0) return;
    second.impulse -= linear * warm;
    second.twist -= angularB * warm;
}

// Returns the row after the manifold's last.
btSolverConstraint* sf_solver::loadManifold(Patch& patch, const sf_manifold& m, btSolverConstraint* row) {
    const btVector3 normal = in(m.normal), offset = in(m.offset), center = in(m.center), belt = in(m.belt);
    patch.rows = row;
    patch.points = m.count;
    patch.friction = btScalar(m.friction);
    for (int i = 0; i < m.count; i++) {
        const sf_point& point = m.points[i];
        const btVector3 arm = in(point.arm);
        loadRow(*row++, m.a, m.b, normal, arm.cross(normal), (arm + offset).cross(normal), point.speed, 0, m.most, point.impulse);
        patch.levers[i] = (arm - center).cross(normal).length();
    }
    if (!(patch.rubs = m.friction > 0)) return row;

    // With one axis along the slip, sliding is alike in every direction.
    const btSolverBody &a = body(m.a + 1), &b = body(m.b + 1);
    btVector3 axes[2], slip = a.m_deltaLinearVelocity + a.m_deltaAngularVelocity.cross(center) - belt -
                              b.m_deltaLinearVelocity - b.m_deltaAngularVelocity.cross(center + offset);
    slip -= normal * normal.dot(slip);
    if (slip.length2() > btScalar(1e-6)) {
        axes[0] = slip.normalized();
        axes[1] = axes[0].cross(normal);
    } else {
        btPlaneSpace1(normal, axes[0], axes[1]);
    }
    for (const btVector3& axis : axes)
        loadRow(*row++, m.a, m.b, axis, center.cross(axis), (center + offset).cross(axis), belt.dot(axis), -INFINITY, INFINITY, in(m.rub).dot(axis));
    if (m.count > 1) loadRow(*row++, m.a, m.b, btVector3(0, 0, 0), normal, normal, m.swirl, -INFINITY, INFINITY, m.twist);
    return row;
}

// Applies the last step's impulses. Where they are a worse guess than none, as once a load
// has come off a light body, it applies the share of them that leaves the least energy.
void sf_solver::warmStart() {
    btScalar wanted = warmWork, given = 0;
    for (int i = 1; i < m_tmpSolverBodyPool.size(); i++) {
        const Mass& m = masses[i];
        wanted -= m.impulse.dot(body(i).m_deltaLinearVelocity) + m.twist.dot(body(i).m_deltaAngularVelocity);
        given += m.impulse.length2() * body(i).m_invMass.x() + m.twist.dot(m.inverseInertia * m.twist);
    }
    if (given == 0) return;
    const btScalar share = 2 * wanted < given ? btMax(wanted / given, btScalar(0)) : 1;
    for (int i = 1; i < m_tmpSolverBodyPool.size(); i++) {
        body(i).m_deltaLinearVelocity += masses[i].impulse * (body(i).m_invMass.x() * share);
        body(i).m_deltaAngularVelocity += masses[i].inverseInertia * masses[i].twist * share;
    }
    for (int i = 0; share < 1 && i < m_tmpSolverContactConstraintPool.size(); i++) {
        btSolverConstraint& row = m_tmpSolverContactConstraintPool[i];
        row.m_appliedImpulse = row.m_appliedImpulse * share;
    }
}

// Each of the solve functions returns by how much it changed a speed.
inline btScalar sf_solver::solveRow(btSolverConstraint& row) {
    return btFabs(m_resolveSingleConstraintRowGeneric(body(row.m_solverBodyIdA), body(row.m_solverBodyIdB), row));
}

inline btScalar sf_solver::solvePoints(const Patch& patch) {
    btScalar change = 0;
    for (btSolverConstraint* row = patch.rows; row < patch.rows + patch.points; row++) {
        const bool idle = row->m_appliedImpulse == 0 && speedOf(*row) * row->m_jacDiagABInv >= row->m_rhs;  // as half of a heap's are
        if (!idle) change = btMax(change, solveRow(*row));
    }
    return change;
}

inline btScalar sf_solver::solveFriction(const Patch& patch) {
    if (!patch.rubs) return 0;
    btScalar load = 0, moment = 0;
    for (int i = 0; i < patch.points; i++) {
        load += patch.rows[i].m_appliedImpulse;
        moment += patch.rows[i].m_appliedImpulse * patch.levers[i];
    }
    const auto within = [this](btSolverConstraint& row, btScalar most) {
        row.m_lowerLimit = -(row.m_upperLimit = most);
        return most == 0 && row.m_appliedImpulse == 0 ? 0 : solveRow(row);
    };
    btSolverConstraint* rows = patch.rows + patch.points;
    const btScalar most = load * patch.friction, oldX = rows[0].m_appliedImpulse, oldY = rows[1].m_appliedImpulse;
    const btScalar twisted = patch.points > 1 ? within(rows[2], moment * patch.friction) : 0;
    btScalar changeX = within(rows[0], most), changeY = within(rows[1], most);

    // Bounds along two axes alone would make friction 41% stronger on their diagonal.
    const btScalar x = rows[0].m_appliedImpulse, y = rows[1].m_appliedImpulse;
    if (x * x + y * y > most * most) {
        const btScalar share = most / btSqrt(x * x + y * y);
        setImpulse(rows[0], x * share);
        setImpulse(rows[1], y * share);
        changeX = btFabs(x * share - oldX) * rows[0].m_friction;
        changeY = btFabs(y * share - oldY) * rows[1].m_friction;
    }
    return btMax(twisted, btMax(changeX, changeY));
}

inline void sf_solver::setImpulse(btSolverConstraint& row, btScalar impulse) {
    const btScalar change = impulse - row.m_appliedImpulse;
    row.m_appliedImpulse = impulse;
    btSolverBody &a = body(row.m_solverBodyIdA), &b = body(row.m_solverBodyIdB);
    a.internalApplyImpulse(row.m_contactNormal1 * a.m_invMass, row.m_angularComponentA, change);
    b.internalApplyImpulse(row.m_contactNormal2 * b.m_invMass, row.m_angularComponentB, change);
}

inline btScalar sf_solver::speedOf(const btSolverConstraint& row) {
    const btSolverBody &a = body(row.m_solverBodyIdA), &b = body(row.m_solverBodyIdB);
    return row.m_contactNormal1.dot(a.m_deltaLinearVelocity) + row.m_relpos1CrossNormal.dot(a.m_deltaAngularVelocity) +
           row.m_contactNormal2.dot(b.m_deltaLinearVelocity) + row.m_relpos2CrossNormal.dot(b.m_deltaAngularVelocity);
}

// Carries on in the direction that the last iterations took, as Bullet's btNNCGConstraintSolver does. Iterations
// alone pass a load on by one body each, so a stack would sway and a heavy body sink into a light one.
// The fields that Bullet has for split impulses hold the last values and the direction.
void sf_solver::accelerate(int pass) {
    btSolverConstraint *const first = &m_tmpSolverContactConstraintPool[0], *const end = first + m_tmpSolverContactConstraintPool.size();
    btScalar progress = 0;
    for (const btSolverConstraint* row = first; pass > 1 && row < end; row++) {
        const btScalar change = row->m_appliedImpulse - row->m_appliedPushImpulse;
        progress += change * change * row->m_friction;
    }
    const bool restart = !(progress < lastProgress) || pass <= 2;
    const btScalar share = restart ? 0 : progress / lastProgress;
    const auto carry = [&](auto& value, auto& last, auto& direction) {
        if (pass > 1 && restart) {
            direction = value - last;
        } else if (pass > 1) {
            const auto further = direction * share;
            direction = further + (value - last);
            value += further;
        }
        last = value;
    };
    for (btSolverConstraint* row = first; row < end; row++) {
        btScalar impulse = row->m_appliedImpulse, last = row->m_appliedPushImpulse;
        carry(impulse, last, row->m_rhsPenetration);
        row->m_appliedImpulse = row->m_appliedPushImpulse = impulse;
    }
    for (int i = 1; i < m_tmpSolverBodyPool.size(); i++) {
        carry(body(i).m_deltaLinearVelocity, body(i).m_linearVelocity, body(i).m_pushVelocity);
        carry(body(i).m_deltaAngularVelocity, body(i).m_angularVelocity, body(i).m_turnVelocity);
    }
    lastProgress = progress;
}

// Gives the fixed world the last word: what an island has left unsolved goes between its
// bodies, and not through the floor. Unless all is set, manifolds that yield are left out.
void sf_solver::holdToScenery(const sf_manifold* manifolds, btScalar residual, bool all) {
    constexpr int passes = 8;
    for (size_t first = 0, end = 0; first < patches.size(); first = end) {
        while (end < patches.size() && manifolds[end].a == manifolds[first].a) end++;
        btScalar change = INFINITY;
        for (int pass = 0; pass < passes && change > residual; pass++) {
            change = 0;
            for (size_t i = first; i < end; i++)
                if (manifolds[i].b < 0 && (all || std::isinf(manifolds[i].most))) change = btMax(change, solvePoints(patches[i]));
        }
    }
}

// Sets each point's row to undo some of the overlap that the step will end with, or to
// keep what gap is left. Returns whether any overlap is worth undoing.
bool sf_solver::aimPushes(const sf_tuning& tuning, const sf_manifold* manifolds) {
    bool deep = false;
    const double rate = 1 / tuning.dt;
    for (Patch& patch : patches) {
        patch.pushes = false;
        for (int i = 0; i < patch.points; i++) {
            btSolverConstraint& row = patch.rows[i];
            const double gap = manifolds->points[i].gap + speedOf(row) * tuning.dt;
            const double speed = gap > 0 ? -gap * rate : btClamped(-(gap + tuning.slop / 2) * tuning.recovery * rate, 0.0, tuning.push_speed);
            deep = deep || gap < -tuning.slop;
            patch.pushes |= speed > 0;
            row.m_rhs = btScalar(speed) * row.m_jacDiagABInv;
            row.m_appliedImpulse = 0;
            row.m_upperLimit = INFINITY;
        }
        manifolds++;
    }
    return deep;
}

// Solves the points again from rest. The result moves the bodies and is then forgotten, so it adds no energy.
void sf_solver::pushApart(const sf_tuning& tuning, const sf_manifold* manifolds) {
    for (int i = 1; i < m_tmpSolverBodyPool.size(); i++) {
        body(i).m_deltaLinearVelocity.setZero();
        body(i).m_deltaAngularVelocity.setZero();
    }
    pushed.assign(m_tmpSolverBodyPool.size(), false);
    const btScalar residual = btScalar(tuning.slop / tuning.dt / 20);
    btScalar change = INFINITY;
    for (int pass = 0; pass < tuning.push_iterations && change > residual; pass++) {
        change = 0;
        for (size_t i = 0; i < patches.size(); i++) {
            const int a = manifolds[i].a + 1, b = manifolds[i].b + 1;
            if (!(patches[i].pushes | pushed[a] | pushed[b])) continue;  // as most of a heap that has settled
            const btScalar own = solvePoints(patches[i]);
            pushed[a] |= own > 0;
            pushed[b] |= own > 0 && b > 0;
            change = btMax(change, own);
        }
    }
    // Overlaps may ask for what cannot be had. That none gets deeper always can.
    for (const Patch& patch : patches) {
        for (int i = 0; i < patch.points; i++) {
            patch.rows[i].m_rhs = btMin(patch.rows[i].m_rhs, btScalar(0));
            patch.rows[i].m_appliedImpulse = 0;
        }
    }
    holdToScenery(manifolds, residual, true);
}

void sf_solver::solve(const sf_tuning& tuning, const sf_island& island, sf_motion* motions, sf_manifold* manifolds, sf_row* rows) {
    loadBodies(motions, island.motions);
    int count = island.rows;
    for (int i = 0; i < island.manifolds; i++) count += manifolds[i].count + (manifolds[i].friction > 0 ? 2 + (manifolds[i].count > 1) : 0);
    if (count == 0) return;
    if (count > m_tmpSolverContactConstraintPool.capacity()) m_tmpSolverContactConstraintPool.reserve(count + count / 4);
    m_tmpSolverContactConstraintPool.resizeNoInitialize(count);
    patches.resize(island.manifolds);
    btSolverConstraint* plain = &m_tmpSolverContactConstraintPool[0];
    for (int i = 0; i < island.manifolds; i++) plain = loadManifold(patches[i], manifolds[i], plain);
    for (int i = 0; i < island.rows; i++) {
        const sf_row& r = rows[i];
        loadRow(plain[i], r.a, r.b, in(r.linear), in(r.angular_a), in(r.angular_b), r.speed, r.low, r.high, r.impulse);
    }
    warmStart();

    const btScalar residual = btScalar(island.residual);
    btScalar change = INFINITY;
    for (int pass = 0; pass < island.iterations && change > residual; pass++) {
        if (pass > 0) accelerate(pass);
        change = 0;
        for (const Patch& patch : patches) {
            change = btMax(change, solvePoints(patch));
            change = btMax(change, solveFriction(patch));
        }
        for (int i = 0; i < island.rows; i++) change = btMax(change, solveRow(plain[i]));
    }
    if (change > residual) holdToScenery(manifolds, residual, false);

    for (int i = 0; i < island.rows; i++) rows[i].impulse = plain[i].m_appliedImpulse;
    for (int i = 0; i < island.manifolds; i++) {
        sf_manifold& m = manifolds[i];
        const btSolverConstraint* row = patches[i].rows;
        for (int j = 0; j < m.count; j++) m.points[j].impulse = (row++)->m_appliedImpulse;
        const bool rubs = patches[i].rubs;
        m.rub = rubs ? out(row[0].m_contactNormal1 * row[0].m_appliedImpulse + row[1].m_contactNormal1 * row[1].m_appliedImpulse) : sf_vec{};
        m.twist = rubs && m.count > 1 ? double(row[2].m_appliedImpulse) : 0;
    }
    for (int i = 0; i < island.motions; i++) {
        motions[i].velocity = out(body(i + 1).m_deltaLinearVelocity);
        motions[i].spin = out(body(i + 1).m_deltaAngularVelocity);
    }

    if (!aimPushes(tuning, manifolds)) return;
    pushApart(tuning, manifolds);
    for (int i = 0; i < island.motions; i++) {
        motions[i].shift = out(body(i + 1).m_deltaLinearVelocity * btScalar(tuning.dt));
        motions[i].turn = out(body(i + 1).m_deltaAngularVelocity * btScalar(tuning.dt));
    }
}

namespace {

btRigidBody* bodyOf(const sf_world& world, const sf_motion& motion) {
    return motion.body.stamp == 0 ? nullptr : world.bodies[motion.body.index].get();
}

void applyImpulse(btRigidBody* body, sf_motion& motion) {
    motion.shift = motion.turn = sf_vec{};
    if (body == nullptr) {
        const sf_vec v = motion.velocity, push = motion.impulse;
        motion.velocity = {v.x + push.x / motion.mass, v.y + push.y / motion.mass, v.z + push.z / motion.mass};
        return;
    }
    if (motion.reset) body->setLinearVelocity(in(motion.velocity));
    body->applyCentralImpulse(in(motion.impulse));
    motion.velocity = out(body->getLinearVelocity());
    motion.mass = body->getMass();
}

}  // namespace

sf_solver* sf_solver_new(sf_world* world) { return world->solvers.emplace_back(new sf_solver()).get(); }

void sf_solve(sf_world* world, sf_solver* solver, const sf_tuning* tuning, sf_motion* motions, int motion_count,
              sf_manifold* manifolds, sf_row* rows, const sf_island* islands, int island_count) {
    for (int i = 0; i < motion_count; i++) {  // the bodies of a large crowd are not in the cache
        if (const btRigidBody* body = bodyOf(*world, motions[i])) {
            __builtin_prefetch(&body->getLinearVelocity());
            __builtin_prefetch(&body->getLinearFactor());
        }
    }
    for (int i = 0; i < motion_count; i++) applyImpulse(bodyOf(*world, motions[i]), motions[i]);
    for (const sf_island* island = islands; island < islands + island_count; island++) {
        sf_motion* first = motions + island->first;
        solver->solve(*tuning, *island, first, manifolds, rows);
        manifolds += island->manifolds;
        rows += island->rows;
        for (const sf_motion* motion = first; motion < first + island->motions; motion++)
            if (btRigidBody* body = bodyOf(*world, *motion)) body->setLinearVelocity(in(motion->velocity));
    }
}
