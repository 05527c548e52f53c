// operator new and delete in each of their forms, and when memory runs out.
#include "probe.h"
#include "server.h"

#include <cstdint>
#include <map>
#include <memory>
#include <new>
#include <string>
#include <thread>

namespace
{

struct alignas(256) Aligned {
    char bytes[256];
};

constexpr std::align_val_t wide_alignment{256};
volatile std::size_t impossible_size = PTRDIFF_MAX - 4096;
int handler_calls;
thread_local std::string destroyed_at_thread_exit(100, 'x');

void give_up_at_the_third_call()
{
    if (++handler_calls == 3)
        std::set_new_handler(nullptr);
}

void check_served(const void *block, std::size_t alignment)
{
    require(reinterpret_cast<std::uintptr_t>(block) % alignment == 0);
    require(is_in_a_zone(block) == drop_in_serves());
}

void use_each_form()
{
    check_served(std::make_unique<long>(7).get(), 16);
    check_served(std::make_unique<char[]>(100000).get(), 16);
    check_served(std::make_unique<Aligned>().get(), alignof(Aligned));
    check_served(std::make_unique<Aligned[]>(3).get(), alignof(Aligned));
    check_served(std::unique_ptr<long>(new (std::nothrow) long).get(), 16);
}

void pass_a_container_between_threads()
{
    std::map<int, std::string> strings;
    std::thread([&strings] {
        for (int number = 0; number < 5000; number++)
            strings[number] = destroyed_at_thread_exit + std::to_string(number);
    }).join();
    require(strings.at(4999) == destroyed_at_thread_exit + "4999");
}

template <typename Allocation> void check_handler_then_bad_alloc(Allocation allocate)
{
    handler_calls = 0;
    std::set_new_handler(give_up_at_the_third_call);
    bool thrown = false;
    try {
        allocate();
    } catch (const std::bad_alloc &) {
        thrown = true;
    }
    require(thrown && handler_calls == 3);
}

void run_out_of_memory()
{
    check_handler_then_bad_alloc([] { return operator new(impossible_size); });
    check_handler_then_bad_alloc([] { return operator new[](impossible_size); });
    check_handler_then_bad_alloc([] { return operator new(impossible_size, wide_alignment); });
    require(operator new(impossible_size, std::nothrow) == nullptr);
    require(operator new[](impossible_size, wide_alignment, std::nothrow) == nullptr);
    std::set_new_handler([] { throw std::bad_alloc(); });
    require(operator new(impossible_size, std::nothrow) == nullptr);
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): an escape ends the probe, which fails its test.
int main()
{
    use_each_form();
    pass_a_container_between_threads();
    run_out_of_memory();
    puts(server_name());
}
