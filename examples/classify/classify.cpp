// Says which room a photo shows: classify MODEL PHOTO

#include <iostream>
#include <opencv2/imgcodecs.hpp>
#include <roomlab/recognise/recogniser.hpp>

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: classify MODEL PHOTO");
  const cv::Mat photo = cv::imread(argv[2]);
  if (photo.empty()) throw std::invalid_argument(std::string(argv[2]) + ": is not a picture");

  const roomlab::recognise::Recogniser recogniser(argv[1]);
  const roomlab::recognise::Recognition room = recogniser({.colour = photo});
  std::cout << recogniser.scenes()[room.scene] << ' ' << room.confidence() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
