#include "draco.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <type_traits>

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

struct sf_draco_mesh : draco::Mesh {};

namespace {

// Edgebreaker keeps a table of corners for the mesh, and one for each attribute
// that has seams of its own. This is a table's least size for one triangle.
constexpr uint64_t kTableBytes = 16;

// Draco believes the counts in a stream, and a few bytes can claim gigabytes.
// Bounded looks at them just before each of the two steps that allocate.
template <class Decoder> class Bounded : public Decoder {
public:
  Bounded(uint64_t max_triangles, uint64_t max_bytes) : max_triangles_(max_triangles), max_bytes_(max_bytes) {}

  sf_draco_status Run(draco::DecoderBuffer *in, draco::Mesh *out) {
    draco::DecoderOptions options;
    return this->Decode(options, in, out).ok() ? SF_DRACO_OK : failure_;
  }

protected:
  bool DecodeConnectivity() override {
    draco::DecoderBuffer ahead = *this->buffer();
    uint32_t triangles = 0, points = 0;
    uint8_t seams = 0;
    const bool read = std::is_same<Decoder, draco::MeshEdgebreakerDecoder>::value
                          ? draco::DecodeVarint(&points, &ahead) && draco::DecodeVarint(&triangles, &ahead) && ahead.Decode(&seams)
                          : draco::DecodeVarint(&triangles, &ahead) && draco::DecodeVarint(&points, &ahead);
    return read && Require(triangles <= max_triangles_, SF_DRACO_TRIANGLES) &&
           Require(kTableBytes * triangles * (1 + seams) <= max_bytes_ && uint64_t{4} * points <= max_bytes_, SF_DRACO_MEMORY) &&
           Decoder::DecodeConnectivity();
  }

  bool DecodeAllAttributes() override {
    const draco::PointCloud &cloud = *this->point_cloud();
    uint64_t point_bytes = 0;
    for (int i = 0; i < cloud.num_attributes(); i++) {
      const draco::PointAttribute &a = *cloud.attribute(i);
      // Narrower numbers are decoded by way of 32-bit ones.
      point_bytes += uint64_t{a.num_components()} * std::max(draco::DataTypeLength(a.data_type()), 4);
    }
    return Require(point_bytes <= max_bytes_ / std::max(cloud.num_points(), 1u), SF_DRACO_MEMORY) && Decoder::DecodeAllAttributes();
  }

private:
  bool Require(bool holds, sf_draco_status otherwise) {
    if (!holds) failure_ = otherwise;
    return holds;
  }

  const uint64_t max_triangles_, max_bytes_;
  sf_draco_status failure_ = SF_DRACO_DAMAGED;
};

sf_draco_status Decode(draco::DecoderBuffer *in, draco::Mesh *out, uint64_t max_triangles, uint64_t max_bytes) {
  draco::DecoderBuffer ahead = *in;
  draco::DracoHeader header;
  if (!draco::PointCloudDecoder::DecodeHeader(&ahead, &header).ok()) return SF_DRACO_DAMAGED;
  if (header.version_major != 2 || header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH) return SF_DRACO_VERSION;
  if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
    return Bounded<draco::MeshEdgebreakerDecoder>(max_triangles, max_bytes).Run(in, out);
  }
  return Bounded<draco::MeshSequentialDecoder>(max_triangles, max_bytes).Run(in, out);
}

} // namespace

sf_draco_result sf_draco_decode(const char *data, size_t size, uint64_t max_triangles, uint64_t max_bytes) {
  sf_draco_result result = {};
  try {
    auto mesh = std::make_unique<sf_draco_mesh>();
    draco::DecoderBuffer in;
    in.Init(data, size);
    result.status = Decode(&in, mesh.get(), max_triangles, max_bytes);
    if (result.status == SF_DRACO_OK) {
      result.triangles = mesh->num_faces();
      result.points = mesh->num_points();
      result.attributes = mesh->num_attributes();
      result.mesh = mesh.release();
    }
  } catch (const std::bad_alloc &) {
    result.status = SF_DRACO_MEMORY;
  } catch (...) {
    result.status = SF_DRACO_DAMAGED;
  }
  return result;
}

void sf_draco_free(sf_draco_mesh *mesh) { delete mesh; }

void sf_draco_indices(const sf_draco_mesh *mesh, void *out) {
  static_assert(sizeof(draco::Mesh::Face) == 12, "a face is three 32-bit indices");
  if (mesh->num_faces() > 0) std::memcpy(out, &mesh->face(draco::FaceIndex(0)), size_t{12} * mesh->num_faces());
}

sf_draco_attribute sf_draco_describe(const sf_draco_mesh *mesh, int32_t attribute) {
  const draco::PointAttribute &a = *mesh->attribute(attribute);
  return {a.unique_id(), a.num_components(), a.data_type()};
}

int sf_draco_values(const sf_draco_mesh *mesh, int32_t attribute, size_t entry_size, char *out) {
  const draco::PointAttribute &a = *mesh->attribute(attribute);
  if (!a.buffer() || (!a.is_mapping_identity() && a.indices_map_size() < mesh->num_points())) return 0;
  const size_t entries = a.buffer()->data_size() / entry_size;
  for (uint32_t point = 0; point < mesh->num_points(); point++) {
    const size_t entry = a.mapped_index(draco::PointIndex(point)).value();
    if (entry >= entries) return 0;
    std::memcpy(out + point * entry_size, a.buffer()->data() + entry * entry_size, entry_size);
  }
  return 1;
}
