// What one sweep sees of another that runs into the same folder.
#include "sweep/plan.h"

#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

Sweep two_stills(const Scratch& folder) {
  return {.settings = Settings().add_preset("classic").set("size", "64x36"),
          .outputs = {.out = folder / "{seed}.png"},
          .vary = {"seed=1,2"}};
}

}  // namespace

TEST_CASE("jobs that another sweep finishes while this one plans are finished") {
  const Scratch folder;
  const Sweep sweep = two_stills(folder);
  Manifest manifest(folder.path());
  render_sweep(sweep);
  const Plan plan = make_plan(JobList(sweep), manifest);
  CHECK(plan.finished == 2);
  CHECK(plan.foreign_files.empty());
}

TEST_CASE("a plan that is published late does not undo another sweep's entries") {
  const Scratch folder;
  const Sweep sweep = two_stills(folder);
  Manifest manifest(folder.path());
  CHECK(make_plan(JobList(sweep), manifest).tasks.size() == 2);
  render_sweep(sweep);
  manifest.publish();
  CHECK(manifest.entry_for("1.png").at("status") == "done");
  CHECK(render_sweep(sweep).skipped == 2);
}

}  // namespace hazegen::test
