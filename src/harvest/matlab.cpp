#include "harvest/matlab.hpp"

#include <map>
#include <span>

#include "roomlab/core/error.hpp"

namespace roomlab::harvest {

MatlabFile::MatlabFile(std::filesystem::path path)
    : path_(std::move(path)), file_(Mat_Open(path_.c_str(), MAT_ACC_RDONLY), Mat_Close) {
  if (!file_) refuse("it is not a MATLAB file");
}

MatlabFile::Variable MatlabFile::read(const char* name) const {
  Variable variable(Mat_VarRead(file_.get(), name), Mat_VarFree);
  if (!variable) refuse(fmt::format("'{}' cannot be read", name));
  return variable;
}

const matvar_t& MatlabFile::field(const Variable& structure, const char* name) const {
  const matvar_t* found = Mat_VarGetStructFieldByName(structure.get(), name, 0);
  if (found == nullptr) refuse(fmt::format("it has no field '{}'", name));
  return *found;
}

std::vector<std::string> MatlabFile::texts(const matvar_t& cells) const {
  if (cells.class_type != MAT_C_CELL) refuse("a list of names is not a cell array");
  std::vector<std::string> texts;
  for (const matvar_t* cell :
       std::span(static_cast<matvar_t* const*>(cells.data), cells.nbytes / sizeof(matvar_t*))) {
    std::string& text = texts.emplace_back();
    if (cell == nullptr || cell->nbytes == 0) continue;
    if (cell->class_type != MAT_C_CHAR) refuse("a name is not text");
    const auto* letters = static_cast<const char*>(cell->data);
    text = cell->data_size == 1
               ? std::string(letters, cell->nbytes)
               : std::filesystem::path(
                     std::u16string(static_cast<const char16_t*>(cell->data), cell->nbytes / 2))
                     .string();
  }
  return texts;
}

cv::Mat MatlabFile::numbers(const matvar_t& matrix) const {
  if (matrix.rank != 2 || matrix.data == nullptr) refuse("a matrix is empty");
  return {static_cast<int>(matrix.dims[1]), static_cast<int>(matrix.dims[0]), opencv_type(matrix),
          matrix.data};
}

void MatlabFile::refuse(const std::string& cause) const { throw InputError("{}: {}", path_.string(), cause); }

int MatlabFile::opencv_type(const matvar_t& variable) const {
  static const std::map<matio_classes, int> kTypes{{MAT_C_UINT8, CV_8U},
                                                   {MAT_C_UINT16, CV_16U},
                                                   {MAT_C_INT32, CV_32S},
                                                   {MAT_C_SINGLE, CV_32F},
                                                   {MAT_C_DOUBLE, CV_64F}};
  if (!kTypes.contains(variable.class_type) || variable.isComplex != 0)
    refuse("a matrix is not of plain numbers");
  return kTypes.at(variable.class_type);
}

}  // namespace roomlab::harvest
