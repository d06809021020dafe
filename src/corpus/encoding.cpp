#include <opencv2/imgcodecs.hpp>

#include "corpus/encoding.hpp"
#include "corpus/picture_size.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/hash.hpp"
#include "roomlab/core/limits.hpp"
#include "roomlab/corpus/store.hpp"

namespace roomlab::corpus {
namespace {

std::string encode_file(const cv::Mat& picture, const char* extension, const std::vector<int>& parameters) {
  std::vector<uchar> bytes;
  cv::imencode(extension, picture, bytes, parameters);
  return {bytes.begin(), bytes.end()};
}

cv::Mat1f decode_measure(const EncodedMeasure& measure) {
  if (measure.png.empty()) return {};
  const cv::Mat stored = decode_file(measure.png, cv::IMREAD_UNCHANGED);
  if (stored.type() != CV_16UC1 || !(measure.scale > 0)) throw InputError("its measurements are damaged");
  return in_units(stored, measure.scale);
}

}  // namespace

cv::Mat decode_file(std::string_view bytes, int flags) {
  if (bytes.empty()) return {};
  cv::Mat picture;
  if (const std::optional<PictureSize> size = stated_picture_size(bytes)) {
    check_picture_size(size->width, size->height);
    try {
      picture =
          cv::imdecode({reinterpret_cast<const uchar*>(bytes.data()), static_cast<int>(bytes.size())}, flags);
    } catch (const cv::Exception& error) {
      throw InputError("it cannot be decoded: {}", error.err);
    }
  }
  if (picture.empty()) throw InputError("it is damaged, or not a JPEG, PNG, BMP, TIFF, WebP or PNM picture");
  return picture;
}

cv::Mat1f in_units(const cv::Mat& stored, float scale) {
  cv::Mat1f values;
  if (!stored.empty()) stored.convertTo(values, CV_32F, 1.0 / scale);
  return values;
}

EncodedMeasure encode_measure(const cv::Mat1f& values, float finest_scale) {
  if (values.empty()) return {};
  constexpr double kLargest = 65535;
  const auto scale =
      static_cast<float>(std::min<double>(finest_scale, kLargest / cv::norm(values, cv::NORM_INF)));
  cv::Mat stored;
  values.convertTo(stored, CV_16U, scale);
  return {encode_file(stored, ".png", {}), scale};
}

std::string encode_colour(const cv::Mat3b& colour, int jpeg_quality) {
  if (colour.empty()) return {};
  return jpeg_quality > 0 ? encode_file(colour, ".jpg", {cv::IMWRITE_JPEG_QUALITY, jpeg_quality})
                          : encode_file(colour, ".png", {});
}

EncodedFrame encode(const Frame& frame, int jpeg_quality) {
  return {encode_colour(frame.colour, jpeg_quality), encode_measure(frame.depth, kFinestDepthScale),
          encode_measure(frame.amplitude, kFinestAmplitudeScale), frame.camera, frame.floor};
}

Frame decode(const EncodedFrame& encoded) {
  return {decode_file(encoded.colour, cv::IMREAD_COLOR), decode_measure(encoded.depth),
          decode_measure(encoded.amplitude), encoded.camera, encoded.floor};
}

std::string EncodedFrame::fingerprint() const { return hash_bytes(colour.empty() ? depth.png : colour); }

}  // namespace roomlab::corpus
