find_package(nlohmann_json REQUIRED)
roomlab_test(cli PROGRAM REAL_DATA LINKS roomlab::corpus roomlab::recognise roomlab::geometry roomlab::simulate opencv::imgcodecs opencv::imgproc
             nlohmann_json::nlohmann_json)
