#include "harvest/hdf5.hpp"

#include <hdf5.h>

#include <array>

#include "roomlab/core/error.hpp"

namespace roomlab::harvest {

Hdf5File::Hdf5File(std::filesystem::path path) : path_(std::move(path)) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);  // Or the library prints its call stack.
  const hid_t file = H5Fopen(path_.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
  if (file < 0) throw InputError("{}: is cut short, or is not a MATLAB 7.3 file", path_.string());
  file_ = own(file, "");
}

std::vector<std::uint64_t> Hdf5File::shape(const char* name) const {
  const Handle space = own(H5Dget_space(*own(H5Dopen2(*file_, name, H5P_DEFAULT), name)), name);
  std::array<hsize_t, H5S_MAX_RANK> sizes{};
  const int rank = H5Sget_simple_extent_dims(*space, sizes.data(), nullptr);
  check(rank, name);
  return {sizes.begin(), sizes.begin() + rank};
}

cv::Mat Hdf5File::slices(const char* name, int first, int count, int type) const {
  const std::vector<std::uint64_t> whole = shape(name);
  std::vector<hsize_t> sizes(whole.begin(), whole.end());
  std::vector<hsize_t> start(sizes.size(), 0);
  sizes[0] = count;
  start[0] = first;
  const Handle variable = own(H5Dopen2(*file_, name, H5P_DEFAULT), name);
  const Handle in_file = own(H5Dget_space(*variable), name);
  const Handle in_memory = own(H5Screate_simple(static_cast<int>(sizes.size()), sizes.data(), nullptr), name);
  check(H5Sselect_hyperslab(*in_file, H5S_SELECT_SET, start.data(), nullptr, sizes.data(), nullptr), name);
  cv::Mat rows(count, static_cast<int>(H5Sget_simple_extent_npoints(*in_memory) / count), type);
  const hid_t element = type == CV_8U    ? H5T_NATIVE_UINT8
                        : type == CV_16U ? H5T_NATIVE_UINT16
                                         : H5T_NATIVE_FLOAT;
  check(H5Dread(*variable, element, *in_memory, *in_file, H5P_DEFAULT, rows.data), name);
  return rows;
}

std::vector<std::string> Hdf5File::texts(const char* name) const {
  const auto read_all = [&](const Handle& variable, hid_t element, auto& items) {
    items.resize(H5Sget_simple_extent_npoints(*own(H5Dget_space(*variable), name)));
    check(H5Dread(*variable, element, H5S_ALL, H5S_ALL, H5P_DEFAULT, items.data()), name);
  };
  std::vector<hobj_ref_t> cells;
  read_all(own(H5Dopen2(*file_, name, H5P_DEFAULT), name), H5T_STD_REF_OBJ, cells);
  std::vector<std::string> texts;
  for (const hobj_ref_t& cell : cells) {
    std::u16string letters;
    read_all(own(H5Rdereference2(*file_, H5P_DEFAULT, H5R_OBJECT, &cell), name), H5T_NATIVE_UINT16, letters);
    texts.push_back(std::filesystem::path(letters));
  }
  return texts;
}

Hdf5File::Handle Hdf5File::own(std::int64_t id, const char* name) const {
  check(id, name);
  return {new hid_t(id), [](const hid_t* owned) {
            H5Idec_ref(*owned);
            delete owned;
          }};
}

void Hdf5File::check(std::int64_t result, const char* name) const {
  if (result < 0)
    throw InputError("{}: its variable '{}' is missing or cannot be read", path_.string(), name);
}

}  // namespace roomlab::harvest
