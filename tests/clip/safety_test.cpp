#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE_FIXTURE(Studio, "no output replaces an input, by any link or spelling") {
  run("--out in.png");
  run("--duration 0.3 --out frames/%02d.png");
  fs::create_symlink("in.png", "soft.png");
  fs::create_hard_link("in.png", "hard.png");
  fs::create_directory_symlink(".", "here");
  fs::create_directory("linked");
  fs::create_symlink("../in.png", "linked/3.png");
  for (const std::string& out : std::vector<std::string>{
           "in.png", "./in.png", *this / "in.png", "frames/../in.png", "missing/../in.png",
           "missing/../soft.png", "soft.png", "hard.png", "here/here/in.png", "linked/%d.png"}) {
    CAPTURE(out);
    for (const std::string flag : {"--input", "--mask-image", "--holdout", "--depth"}) {
      CHECK_HAS(refusal<UsageError>(joined({flag, " in.png --out ", out})), "the input 'in.png'");
    }
    CHECK_HAS(refusal<UsageError>("--input soft.png --out a.mp4 --mask-out " + out),
              "the input 'soft.png'");
  }
  for (const std::string out :
       {"frames/%02d.png", "frames/0%d.png", "here/frames/01.png", "missing/../frames/%02d.png"}) {
    CHECK_HAS(refusal<UsageError>("--input frames/%02d.png --out " + out), "the input 'frames/0");
  }
  ClipJob clip = job("--out look.png");
  clip.settings.add_preset(write("look.png", "seed = 1"));
  CHECK_THROWS_AS(check_clip(clip), UsageError);
}

TEST_CASE_FIXTURE(Studio, "no output replaces another of the same run") {
  fs::create_symlink("a.png", "dangling.png");
  for (const char* flags :
       {"--out a.png --clean-out ./a.png", "--out a.png --mask-out dangling.png",
        "--out d/%d.png --clean-out d/../d/%d.png", "--out %d.png --mask-out %04d.png",
        "--out %d.png --mask-out 7.png", "--out - --clean-out /dev/stdout"}) {
    CHECK_HAS(refusal<UsageError>(flags), "is the same file as one of --");
  }
  CHECK(run("--out /dev/null --clean-out /dev/null").frames == 10);
}

TEST_CASE_FIXTURE(Studio, "only the files that would be replaced need permission") {
  run("--duration 0.3 --out %d.png --mask-out mask.mp4");
  CHECK(
      existing_outputs(job("--start 0.2 --out %d.png --mask-out mask.mp4 --clean-out /dev/null")) ==
      std::vector<std::string>{"2.png", "mask.mp4"});
  CHECK_HAS(refusal<UsageError>("--overwrite false --start 0.2 --out %d.png"),
            "'2.png' already exists");
  CHECK(run("--overwrite false --start 0.3 --out %d.png").frames == 10);

  run("--out in.y4m");
  run("--overwrite false --input in.y4m --start 0.5 --out v/%d.png");
  CHECK(run("--overwrite false --input in.y4m --duration 0.5 --out v/%d.png").frames == 5);
  CHECK(existing_outputs(job("--input in.y4m --start 0.9 --out v/%d.png")).size() == 1);
}

TEST_CASE_FIXTURE(Studio, "agreeing to replace one file allows no other") {
  write("a.y4m", "old");
  ClipJob clip = job("--overwrite false --out a.y4m --clean-out b.y4m");
  clip.outputs.replaceable = {"a.y4m"};
  const ClipControl intrudes{
      .on_progress = [&](const Progress& /*done*/) { write("b.y4m", "late"); }};
  CHECK_THROWS_AS(run_clip(clip, intrudes), Error);
  CHECK(read("a.y4m") == "old");
  CHECK(read("b.y4m") == "late");
  CHECK_THROWS_AS(run(clip), UsageError);
  fs::remove("b.y4m");
  run(clip);
  CHECK(y4m_frames("a.y4m").size() == 10);
}

TEST_CASE_FIXTURE(Studio, "a shorter run says that later frames remain") {
  run("--out f/##.png");
  run("--out f/##.png");
  CHECK(notices().empty());
  run("--duration 0.3 --out a.y4m --mask-out f/##.png");
  CHECK_HAS(notices(), "later frames remain from another run: 'f/03.png' to 'f/09.png'");
  CHECK(has("f/09.png"));
}

TEST_CASE_FIXTURE(Studio, "an output that is a link stays one, and a private file stays private") {
  write("elsewhere/old.y4m", "old");
  fs::permissions("elsewhere/old.y4m", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("elsewhere/old.y4m", "a.y4m");
  fs::create_symlink("elsewhere/new.y4m", "b.y4m");
  run("--out a.y4m --clean-out b.y4m");
  CHECK(fs::is_symlink("a.y4m"));
  CHECK(fs::is_symlink("b.y4m"));
  CHECK(y4m_frames("elsewhere/old.y4m").size() == 10);
  CHECK(y4m_frames("elsewhere/new.y4m").size() == 10);
  CHECK(fs::status("a.y4m").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE_FIXTURE(Studio, "one output that fails leaves all the others as they were") {
  write("a.mp4", "old");
  write("file", "");
  fs::create_directories("f/7.png");
  CHECK_HAS(refusal("--out a.mp4 --mask-out file/mask.png"), "cannot write 'file/mask.png'");
  CHECK_HAS(refusal("--out a.mp4 --mask-out f/%d.png"), "cannot write 'f/7.png': it is a folder");
  CHECK_HAS(refusal("--out a.mp4 --mask-out /dev/full"), "No space left");
}

}  // namespace
}  // namespace hazegen::test
