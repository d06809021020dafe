#include <pcl/features/integral_image_normal.h>
#include <pcl/point_types.h>
#include <pcl/segmentation/organized_multi_plane_segmentation.h>

#include <memory>

#include "methods.hpp"

namespace roomlab::bench {
namespace {

class PclSegmenter {
 public:
  explicit PclSegmenter(const Frame& frame) {
    const cv::Mat3f points = cloud_with_nans(frame);
    *cloud_ = Cloud(points.cols, points.rows);
    cloud_->is_dense = false;
    std::ranges::transform(points, cloud_->begin(),
                           [](const cv::Vec3f& p) { return pcl::PointXYZ(p[0], p[1], p[2]); });

    estimator_.setNormalEstimationMethod(Estimator::AVERAGE_3D_GRADIENT);
    estimator_.setMaxDepthChangeFactor(0.02F);
    estimator_.setNormalSmoothingSize(points.cols > 320 ? 15 : 10);
    segmenter_.setMinInliers(kSmallestPatch * points.total());
    segmenter_.setAngularThreshold(pcl::deg2rad(3.));
    segmenter_.setDistanceThreshold(0.01);
    segmenter_.setMaximumCurvature(0.02);
  }

  void run() {
    estimator_.setInputCloud(cloud_);
    estimator_.compute(*normals_);
    segmenter_.setInputCloud(cloud_);
    segmenter_.setInputNormals(normals_);
    std::vector<Region, Eigen::aligned_allocator<Region>> regions;
    auto labels = std::make_shared<pcl::PointCloud<pcl::Label>>();
    std::vector<pcl::PointIndices> by_label;
    std::vector<pcl::PointIndices> boundaries;
    models_.clear();
    inliers_.clear();
    segmenter_.segmentAndRefine(regions, models_, inliers_, labels, by_label, boundaries);
  }

  FoundPlanes result() const {
    FoundPlanes found{cv::Mat1i(cloud_->height, cloud_->width, -1), {}};
    for (std::size_t i = 0; i < models_.size(); ++i) {
      found.normals.emplace_back(models_[i].values.data());
      for (const int pixel : inliers_[i].indices) found.labels(pixel) = static_cast<int>(i);
    }
    return found;
  }

 private:
  using Cloud = pcl::PointCloud<pcl::PointXYZ>;
  using Estimator = pcl::IntegralImageNormalEstimation<pcl::PointXYZ, pcl::Normal>;
  using Region = pcl::PlanarRegion<pcl::PointXYZ>;

  Cloud::Ptr cloud_ = std::make_shared<Cloud>();
  pcl::PointCloud<pcl::Normal>::Ptr normals_ = std::make_shared<pcl::PointCloud<pcl::Normal>>();
  Estimator estimator_;
  pcl::OrganizedMultiPlaneSegmentation<pcl::PointXYZ, pcl::Normal, pcl::Label> segmenter_;
  std::vector<pcl::ModelCoefficients> models_;
  std::vector<pcl::PointIndices> inliers_;
};

}  // namespace

Trial pcl_trial(const Frame& frame) {
  const auto segmenter = std::make_shared<PclSegmenter>(frame);
  return {[segmenter] { segmenter->run(); }, [segmenter] { return segmenter->result(); }};
}

}  // namespace roomlab::bench
