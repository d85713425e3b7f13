// A game loop beside `pcgd join --stay`. It takes a few tiles each tick, reports queryable and ready, and
// then walks across the world with pcgd.h alone. It prints a line for each thing that happens.
#include <algorithm>
#include <chrono>
#include <deque>
#include <iostream>
#include <thread>

#include "../c/pcgd.h"
#include "sidecar.hpp"

namespace {

const char usage[] = "usage: game [--pause] PCGD ADDR [flags of pcgd join]\n"
                     "  --pause  wait for a line on standard input before each change of state\n";
constexpr std::chrono::microseconds tick_length(1000000 / 120);
constexpr int pages_per_tick = 4, steps = 120;

void require(pcgd_status status, const std::string &what) {
    if (status != PCGD_OK) throw std::runtime_error(what + ": " + pcgd_status_text(status));
}

void append_digest(std::vector<uint8_t> &to, const Json &hex) {
    to.resize(to.size() + PCGD_DIGEST_BYTES);
    if (!pcgd_parse_digest(hex.text.c_str(), &to[to.size() - PCGD_DIGEST_BYTES])) throw std::runtime_error("not a digest: " + hex.text);
}

// Owns the memory that pcgd.h points into.
class Terrain {
public:
    pcgd_world world{};

    void open(Sidecar &sidecar) {
        const Json d = Json(sidecar.call("GET", "/v1/descriptor"))["description"];
        std::string url = "/v1/worlds/" + d["digests"]["world"].text;
        tiles.list(sidecar, url + "/outputs/height", d["digests"]["field"]);
        require(pcgd_open(&world, grid_of(d["grid"], d), int32_t(d["z_min_mm"].number()), int32_t(d["z_max_mm"].number()),
                          tiles.root.data(), tiles.digests.data(), tiles.slots.data(), tiles.slots.size()), "the list of tiles");
        want(world.tiles, url + "/tiles/");
        for (const Json &output : d["outputs"].items) {
            if (output["name"].text != "holes" || output["kind"].text != "mask") continue;
            holes.list(sidecar, url + "/outputs/holes", output["root"]);
            require(pcgd_open_holes(&world, grid_of(output["grid"], d), holes.root.data(), holes.digests.data(),
                                    holes.slots.data(), holes.slots.size()), "the list of holes");
            want(world.holes, url + "/outputs/holes/pages/");
        }
        // Nearest first, for a player in the north-west corner.
        std::stable_sort(wanted.begin(), wanted.end(), [](const Page &a, const Page &b) { return a.x * a.x + a.z * a.z < b.x * b.x + b.z * b.z; });
    }

    // Takes a tick's share of pages, and returns how many are left.
    size_t load(Sidecar &sidecar) {
        for (int i = 0; i < pages_per_tick && !wanted.empty(); i++, wanted.pop_front()) {
            const Page &page = wanted.front();
            held.push_back(sidecar.call("GET", page.url));
            require(pcgd_put(page.layer, page.x, page.z, held.back().data(), held.back().size()), page.url);
        }
        return wanted.size();
    }

private:
    struct Index {
        std::vector<uint8_t> root, digests;
        std::vector<const uint8_t *> slots;

        void list(Sidecar &sidecar, const std::string &url, const Json &root_hex) {
            Json answer(sidecar.call("GET", url + "/digests"));
            append_digest(root, root_hex);
            for (const Json &hex : answer["digests"].items) append_digest(digests, hex);
            slots.resize(digests.size() / PCGD_DIGEST_BYTES);
        }
    };

    struct Page {
        pcgd_layer *layer;
        uint32_t x, z;
        std::string url;
    };

    Index tiles, holes;
    std::deque<Page> wanted;
    std::deque<std::string> held; // a deque never moves what it holds

    static pcgd_grid grid_of(const Json &g, const Json &descriptor) {
        return {g["x_mm"].number(), g["z_mm"].number(), uint32_t(g["columns"].number()), uint32_t(g["rows"].number()),
                g["spacing_mm"].number(), uint32_t(descriptor["tile"].number())};
    }

    void want(pcgd_layer &layer, const std::string &url) {
        for (uint32_t z = 0; z < layer.down; z++)
            for (uint32_t x = 0; x < layer.across; x++) wanted.push_back({&layer, x, z, url + std::to_string(x) + "/" + std::to_string(z)});
    }
};

// Takes one step from the north-west corner to the south-east one.
void walk(const pcgd_world &world, int step) {
    const char *const grounds[] = {"absent", "hole", "solid"};
    const pcgd_grid &g = world.tiles.grid;
    int64_t x = g.x_mm + (g.columns - 1) * g.spacing_mm * step / steps, z = g.z_mm + (g.rows - 1) * g.spacing_mm * step / steps;
    int32_t y, n[3];
    pcgd_ground ground = pcgd_height(&world, x, z, &y);
    pcgd_normal(&world, x, z, n);
    std::cout << "at " << x << ' ' << z << ' ' << grounds[ground] << ' ' << y << ' ' << n[0] << ' ' << n[1] << ' ' << n[2] << std::endl;
}

void play(Sidecar &sidecar, bool pause) {
    enum { joining, loading, loaded, queryable, playing } state = joining;
    auto announce = [pause](const char *what) {
        std::cout << what << std::endl;
        std::string line;
        if (pause) std::getline(std::cin, line);
    };
    Terrain terrain;
    for (int step = 0; step <= steps;) {
        auto next_tick = std::chrono::steady_clock::now() + tick_length;
        // Read in every state, so that the pipe never fills and the end of the match is seen.
        for (Json event; sidecar.poll(event);) {
            if (event["event"].text != "verified" || state != joining) continue;
            terrain.open(sidecar);
            state = loading;
            announce("verified");
        }
        switch (state) {
        case joining:
            break;
        case loading:
            if (size_t left = terrain.load(sidecar)) {
                std::cout << "left " << left << std::endl;
                break;
            }
            state = loaded;
            announce("loaded");
            break;
        case loaded:
            sidecar.call("POST", "/v1/session/queryable");
            state = queryable;
            announce("queryable"); // a real game now places its props and builds its navigation
            break;
        case queryable:
            if (Json(sidecar.call("POST", "/v1/session/ready"))["session"]["admitted"].text != "true")
                throw std::runtime_error("the server did not admit the player");
            state = playing;
            announce("ready");
            break;
        case playing:
            walk(terrain.world, step++);
            break;
        }
        std::this_thread::sleep_until(next_tick);
    }
    announce("done");
}

} // namespace

int main(int argc, char **argv) {
    bool pause = argc > 1 && std::string(argv[1]) == "--pause";
    if (argc - pause < 3) {
        std::cerr << usage;
        return 2;
    }
    std::vector<std::string> command(argv + 1 + pause, argv + argc);
    command.insert(command.begin() + 1, {"join", "--stay", "--http", "127.0.0.1:0", "--json"});
    try {
        Sidecar sidecar(command);
        std::cout << "sidecar " << sidecar.pid << std::endl;
        play(sidecar, pause);
    } catch (const std::exception &e) {
        std::cerr << "error: " << e.what() << std::endl;
        return 1;
    }
    return 0;
}
