// Bullet's convex geometry: closest points and hulls.
#include "world.h"

#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <LinearMath/btConvexHullComputer.h>

namespace {

// The hull of the caller's points, seen from an origin near them, which keeps the precision that a far one would cost.
struct Cloud : btConvexPointCloudShape {
    Cloud(const sf_vec* points, int count, sf_vec origin) : points(points), end(points + count), origin(origin) {
        m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
        setMargin(0);
    }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
        btVector3 best(0, 0, 0);
        btScalar furthest = -SIMD_INFINITY;
        for (const sf_vec* p = points; p < end; p++) {
            const btVector3 point = in(sf_vec{p->x - origin.x, p->y - origin.y, p->z - origin.z});
            if (point.dot(direction) > furthest) furthest = (best = point).dot(direction);
        }
        return best;
    }

    const sf_vec *points, *end;
    sf_vec origin;
};

}  // namespace

sf_witness sf_closest(const sf_world* world, uint32_t shape, sf_pose pose, const sf_vec* points, int count) {
    const sf_vec origin = pose.position;
    const Cloud cloud(points, count, origin);
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = btTransform(in(pose.rotation));
    input.m_transformB.setIdentity();
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depth;
    btPointCollector found;
    btGjkPairDetector(world->shapes[shape].get(), &cloud, &simplex, &depth).getClosestPoints(input, found, nullptr);
    if (!found.m_hasResult) return {};
    const sf_vec point = out(found.m_pointInWorld);
    return {out(found.m_normalOnBInWorld), {origin.x + point.x, origin.y + point.y, origin.z + point.z}};
}

int sf_convex_hull(const sf_vec* points, int count, int32_t* faces, int capacity) {
    btConvexHullComputer hull;
    hull.compute(&points->x, sizeof(sf_vec), count, 0, 0);
    int used = 0;
    for (int i = 0; i < hull.faces.size(); i++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[i]], *edge = first;
        const int start = used++;
        do {
            if (used >= capacity) return 0;
            faces[used++] = hull.original_vertex_index[edge->getSourceVertex()];
            edge = edge->getNextEdgeOfFace();
        } while (edge != first);
        faces[start] = used - start - 1;
    }
    return used;
}
