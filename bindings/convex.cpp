// Bullet's convex geometry: closest points and hulls.
#include "world.h"

#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <LinearMath/btConvexHullComputer.h>

void sf_closest(sf_world* world, sf_pair* pairs, int count, const sf_vec* points) {
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depth;
    for (sf_pair* pair = pairs; pair < pairs + count; pair++) {
        // Working around the shape keeps the precision that a far origin would cost.
        const sf_vec origin = pair->pose.position;
        world->cloud.clear();
        for (const sf_vec* p = points + pair->first; p < points + pair->first + pair->count; p++)
            world->cloud.push_back(in(sf_vec{p->x - origin.x, p->y - origin.y, p->z - origin.z}));
        btConvexPointCloudShape cloud(world->cloud.data(), pair->count, btVector3(1, 1, 1), false);
        cloud.setMargin(btScalar(pair->radius));

        btGjkPairDetector::ClosestPointInput input;
        input.m_transformA = btTransform(in(pair->pose.rotation));
        input.m_transformB.setIdentity();
        btPointCollector found;
        btGjkPairDetector(world->shapes[pair->shape.index].get(), &cloud, &simplex, &depth).getClosestPoints(input, found, nullptr);

        pair->normal = pair->point = sf_vec{};
        if (!found.m_hasResult) continue;
        const sf_vec point = out(found.m_pointInWorld);
        pair->normal = out(found.m_normalOnBInWorld);
        pair->point = {origin.x + point.x, origin.y + point.y, origin.z + point.z};
    }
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
