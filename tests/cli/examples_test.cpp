#include <set>

#include "tests/cli/sweeps.h"

namespace hazegen::test {

TEST_CASE("GNU parallel renders a sweep's clips") {
  const Scratch folder;
  shell_output(folder, "export PARALLEL_HOME=$PWD; '" HAZEGEN_SOURCE_DIR "/examples/parallel.sh'" +
                           kTinyClip + "--vary seed=1:3 --out 'a b/{seed}.mp4'");
  shell_output(folder, kTinySweep + "--vary seed=1:3 --out 'out/{seed}.mp4'");
  for (const std::string name : {"1.mp4", "2.mp4", "3.mp4"}) {
    CHECK(frame_digests(folder, "a b/" + name) == frame_digests(folder, "out/" + name));
  }
}

TEST_CASE("the tasks of a Slurm array share a sweep") {
  const Scratch folder;
  int done = 0;
  for (const char* const task : {"1", "2", "3"}) {
    shell_output(folder, std::string("SLURM_ARRAY_TASK_ID=") + task +
                             " SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_MAX=3 "
                             "SLURM_ARRAY_TASK_COUNT=3 SLURM_CPUS_PER_TASK=2 "
                             "'" HAZEGEN_SOURCE_DIR "/examples/slurm-array.sh'" +
                             kTinyClip + "--vary seed=1:6 --out 'out/{seed}.y4m'");
    done += 2;
    CHECK(count_with_status(manifest_jobs(folder), "done") == done);
  }
}

TEST_CASE("a Slurm array with uneven ids renders each job once") {
  const Scratch folder;
  // The ends, the count and the first step are also those of 0,2,4,6.
  const std::string log = shell_output(folder, R"sh(
    export SLURM_ARRAY_TASK_{MIN=0,MAX=6,COUNT=4,STEP=2}
    for id in 0 2 3 6; do
      SLURM_ARRAY_TASK_ID=$id ')sh" HAZEGEN_SOURCE_DIR "/examples/slurm-array.sh'" +
                                                   kTinyClip + R"sh(\
        -v --vary seed=1:12 --out 'out/{seed}.y4m' 2>$id.log & tasks+=($!)
    done
    for task in "${tasks[@]}"; do wait "$task"; done
    cat ./*.log | grep frames=)sh");
  CHECK(std::ranges::count(log, '\n') == 12);
  CHECK(count_with_status(manifest_jobs(folder), "done") == 12);
}

TEST_CASE("one command makes uniform pairs from a folder of unlike photos, and resumes") {
  const Scratch folder;
  folder.write("my, [photos]/notes.txt", "Taken in June");
  const std::string command =
      "'" HAZEGEN_SOURCE_DIR "/examples/paired-set.sh' 'my, [photos]' '{set}' ";
  shell_output(folder, R"sh(cd my*; ffmpeg -v error -f lavfi -i testsrc2=s=90x70 \
    -frames 1 a.JPG -frames 1 -s 81x99 -pix_fmt gray16be b.png -frames 1 -pix_fmt rgba c.png)sh");
  shell_output(folder, command + "8 64x48");
  CHECK(contains(shell_output(folder, command + "12 64x48 2>&1"), "Rendered 4 and skipped 8"));
  std::set<std::string> inputs;
  for (const cli::Json& job : manifest_jobs(folder, "{set}/hazed")) {
    inputs.insert(job.at("varied").at("input").get<std::string>());
    for (const char* const key : {"flow-out", "inverse-flow-out", "valid-out"}) {
      CHECK(!folder.read("{set}/hazed/" + job.at(key).get<std::string>()).empty());
    }
  }
  CHECK(inputs.size() == 3);
  CHECK(shell_output(folder, R"sh(cat {set}/{hazed,clean}/*.png | ffprobe -v error -f png_pipe - \
    -show_entries frame=width,height,pix_fmt -of csv=p=0 | uniq -c | tr -d ' ')sh") ==
        "2464,48,rgb24\n");
}

TEST_CASE("joined ranges are the whole clip") {
  const Scratch folder;
  const std::string look = " --preset classic-blue --size 64x36 --fps 5 --codec ffv1 ";
  shell_output(folder, "'" HAZEGEN_SOURCE_DIR "/examples/join-ranges.sh' joined.mkv 3 1" + look +
                           "; hazegen --duration 3 --out whole.mkv" + look);
  const std::string joined = frame_digests(folder, "joined.mkv");
  CHECK(std::ranges::count(joined, '\n') == 15);
  CHECK(joined == frame_digests(folder, "whole.mkv"));
  CHECK(folder.files().size() == 2);
}

}  // namespace hazegen::test
