add_library(hazegen_clip STATIC
  clip_job.cpp clip_run.cpp clip_source.cpp file_safety.cpp output_plan.cpp output_set.cpp pipeline.cpp
  schedule.cpp)
target_link_libraries(hazegen_clip PUBLIC hazegen_core PRIVATE hazegen_media hazegen_render TBB::tbb)
