// OpenCV's picture codecs bring in over a hundred shared libraries on Debian, and loading those is
// most of the time that a cached run takes. The program therefore defines the two functions that it
// calls, which leaves the library unlinked, and loads the real ones when a picture is first needed.

#include <dlfcn.h>

#include <opencv2/imgcodecs.hpp>

#include "roomlab/core/error.hpp"

namespace {

template <class Function>
Function* codec_function(const char* symbol) {
  const std::string name =
      fmt::format("libopencv_imgcodecs.so.{}.{}.{}", CV_VERSION_MAJOR, CV_VERSION_MINOR, CV_VERSION_REVISION);
  void* library = dlopen(name.c_str(), RTLD_LAZY);
  void* function = library ? dlsym(library, symbol) : nullptr;
  if (!function) throw roomlab::Error("OpenCV's picture codecs cannot be loaded: {}", dlerror());
  return reinterpret_cast<Function*>(function);
}

}  // namespace

cv::Mat cv::imdecode(InputArray buf, int flags) {
  static auto* const decode = codec_function<Mat(InputArray, int)>("_ZN2cv8imdecodeERKNS_11_InputArrayEi");
  return decode(buf, flags);
}

bool cv::imencode(const String& ext, InputArray img, std::vector<uchar>& buf,
                  const std::vector<int>& params) {
  static auto* const encode = codec_function<decltype(imencode)>(
      "_ZN2cv8imencodeERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEERKNS_11_"
      "InputArrayERSt6vectorIhSaIhEERKSB_IiSaIiEE");
  return encode(ext, img, buf, params);
}
