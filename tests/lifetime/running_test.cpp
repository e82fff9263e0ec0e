#include <gtest/gtest.h>

#include <array>

#include "lifetime/running_list.hpp"

namespace gmr {
namespace {

struct Thing : Running {
  void on_end() override { ++ends; }
  int ends = 0;
};

TEST(RunningThings, UnloadingEndsAllButWhatInitializeMade) {
  RunningThings things;
  Scope scope;
  Thing early;
  Thing late;
  Thing kept;
  {
    const RunningThings::Enter enter(things, &scope, true);
    things.start(early, {});
  }
  {
    const RunningThings::Enter enter(things, &scope);
    things.start(late, {});
    things.start(kept, {});
  }
  kept.persist();
  things.set_active(scope, true);
  things.unload(scope);

  EXPECT_TRUE(early.live() && !early.runs());
  EXPECT_EQ(late.ends, 1);
  EXPECT_TRUE(kept.runs());
}

TEST(RunningThings, AnOwnersThingsEndTogether) {
  RunningThings things;
  std::array<Thing, 3> made;
  const ScriptValue owner{.identity = &things};
  for (Thing& thing : made) things.start(thing, owner);
  made[1].set_owner({});
  things.end_owned_by(owner);
  things.end_owned_by(owner);
  EXPECT_EQ((std::array{made[0].ends, made[1].ends, made[2].ends}), (std::array{1, 0, 1}));
}

TEST(RunningList, AWalkSkipsWhatEndsAndWhatIsAddedMeanwhile) {
  RunningThings things;
  RunningList<Thing> list(things);
  std::array<Thing, 4> made;
  for (Thing& thing : made) things.start(thing, {});
  for (int i = 0; i < 3; ++i) list.add(made[i]);

  std::vector<std::ptrdiff_t> seen;
  for (int walk = 0; walk < 2; ++walk) {
    list.each_that_runs([&](Thing& thing) {
      seen.push_back(&thing - made.data());
      made[1].end();
      list.add(made[3]);
    });
  }
  EXPECT_EQ(seen, (std::vector<std::ptrdiff_t>{0, 2, 0, 2, 3}));
}

}  // namespace
}  // namespace gmr
