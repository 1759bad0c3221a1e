pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET
  libavcodec libavfilter libavformat libavutil libswscale)

pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)

add_library(hazegen_media STATIC
  continuity.cpp convert.cpp decoder.cpp demuxer.cpp encoder.cpp encoder_settings.cpp
  encoder_tuning.cpp ffmpeg.cpp file.cpp file_pattern.cpp filter_graph.cpp frame_import.cpp
  frame_source.cpp frame_view.cpp gif_writer.cpp interleaved.cpp matte_reader.cpp muxer.cpp
  output_files.cpp output_format.cpp picture_file.cpp picture_writer.cpp png_chunks.cpp
  png_repair.cpp
  recolour.cpp resample.cpp sound.cpp sound_track.cpp tiff_tags.cpp tone_map.cpp truncation.cpp
  video_reader.cpp video_stream.cpp video_writer.cpp writer.cpp y4m_writer.cpp)
target_link_libraries(hazegen_media PUBLIC hazegen_core PRIVATE PkgConfig::FFMPEG PkgConfig::DEFLATE)
