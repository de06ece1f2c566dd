// A C interface to Draco's mesh decoder.
#pragma once
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sf_draco_mesh sf_draco_mesh;

typedef enum {
  SF_DRACO_OK,
  SF_DRACO_DAMAGED,
  SF_DRACO_VERSION,   // not a mesh of bitstream 2.2, which glTF asks for
  SF_DRACO_TRIANGLES, // more than max_triangles
  SF_DRACO_MEMORY,    // more than max_bytes
} sf_draco_status;

typedef struct {
  sf_draco_mesh *mesh; // null unless the status is SF_DRACO_OK
  sf_draco_status status;
  uint32_t triangles, points;
  int32_t attributes;
} sf_draco_result;

typedef struct {
  uint32_t id;
  int32_t width, type; // numbers in an entry, and their draco::DataType
} sf_draco_attribute;

sf_draco_result sf_draco_decode(const char *data, size_t size, uint64_t max_triangles, uint64_t max_bytes);
void sf_draco_free(sf_draco_mesh *mesh);
void sf_draco_indices(const sf_draco_mesh *mesh, void *out);
sf_draco_attribute sf_draco_describe(const sf_draco_mesh *mesh, int32_t attribute);
// Copies entry_size bytes for each point. Returns 0 if the attribute lacks any.
int sf_draco_values(const sf_draco_mesh *mesh, int32_t attribute, size_t entry_size, char *out);

#ifdef __cplusplus
}
#endif
