#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

static_assert(static_cast<int>(Isa::scalar) == CAROM_ISA_SCALAR && static_cast<int>(Isa::avx512) == CAROM_ISA_AVX512 &&
              static_cast<int>(Isa::wasm) == CAROM_ISA_WASM);

Isa capi::isa_of(carom_isa isa) {
  if (!*carom_isa_name(isa)) refuse(std::to_string(isa) + " names no instruction set");
  return static_cast<Isa>(isa);
}

const char* carom_version() { return version(); }

carom_status carom_rotations_from_radians(const float* radians, size_t count, carom_rotation* rotations) {
  return guarded([&] {
    const std::span<const float> angles = given(radians, count, "radians");
    std::copy(angles.begin(), angles.end(), to_cpp(rotations, count, "rotations").begin());
  });
}

carom_status carom_supported_isas(carom_isa* isas, size_t capacity, size_t* total) {
  return guarded([&] {
    const std::span<carom_isa> room = given(isas, capacity, "isas");
    const std::span<const Isa> supported = supported_isas();
    given(total, "total") = supported.size();
    for (size_t i = 0; i < std::min(capacity, supported.size()); ++i) room[i] = static_cast<carom_isa>(supported[i]);
  });
}

const char* carom_isa_name(carom_isa isa) {
  return isa >= CAROM_ISA_BEST && isa <= CAROM_ISA_WASM ? isa_name(static_cast<Isa>(isa)) : "";
}

carom_status carom_allocator_create(carom_allocate_fn allocate, carom_deallocate_fn deallocate, void* context,
                                    carom_allocator** allocator) {
  return create(allocator, [&] {
    if (!allocate || !deallocate) refuse_null(allocate ? "deallocate" : "allocate");
    auto* made = new carom_allocator;
    made->take = allocate, made->give_back = deallocate, made->context = context;
    return made;
  });
}

void carom_allocator_destroy(carom_allocator* allocator) { delete allocator; }

carom_status carom_jobs_create(carom_run_fn run, void* context, carom_jobs** jobs) {
  return create(jobs, [&] {
    if (!run) refuse_null("run");
    auto* made = new carom_jobs;
    made->run_all = run, made->context = context;
    return made;
  });
}

void carom_jobs_destroy(carom_jobs* jobs) { delete jobs; }
