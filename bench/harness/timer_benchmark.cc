#include "timer.h"

#include <benchmark/benchmark.h>

namespace
{

void (*set_up_step)();
void (*measured_step)();

// The whole workload is one batch. Letting the library choose the count would give a faster
// allocator more work, and so more memory.
void run_steps(benchmark::State &state)
{
    set_up_step();
    while (state.KeepRunningBatch(1))
        measured_step();
}
BENCHMARK(run_steps)->Iterations(1)->Repetitions(1)->UseRealTime();

class WallTime : public benchmark::BenchmarkReporter
{
  public:
    double seconds = 0;

    bool ReportContext(const Context & /*context*/) override
    {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        seconds = runs.front().real_accumulated_time;
    }
};

} // namespace

double timer_run(void (*set_up)(), void (*measured)())
{
    set_up_step = set_up;
    measured_step = measured;
    WallTime reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter, "all");
    return reporter.seconds;
}
