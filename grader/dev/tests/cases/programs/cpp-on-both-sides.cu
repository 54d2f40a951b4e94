// C++ as students bring it: classes, virtual calls, lambdas, functors, new and delete, and the standard library.
#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <type_traits>
#include <vector>
using namespace std;
class Vec {
  public:
    __host__ __device__ Vec(float x = 0, float y = 0) : e{x, y} {}
    __host__ __device__ Vec operator+(const Vec &o) const { return Vec(e[0] + o.e[0], e[1] + o.e[1]); }
    __host__ __device__ float &operator[](int i) { return e[i]; }
    __host__ __device__ float length() const { return sqrt(e[0] * e[0] + e[1] * e[1]); }
  private:
    float e[2];
};
struct Shape {
    __device__ virtual float area() const = 0;
    __device__ virtual ~Shape() {}
};
struct Square : Shape {
    float side;
    __device__ Square(float s) : side(s) {}
    __device__ float area() const override { return side * side; }
};
struct Box : Shape {
    Vec size;
    __device__ Box(Vec v) : size(v) {}
    __device__ float area() const override { Vec v = size; return v[0] * v[1] + v.length(); }
};
__global__ void create(Shape **shapes) {
    int t = threadIdx.x;
    if (t % 2) shapes[t] = new Square(t);
    else shapes[t] = new Box(Vec(3 * t, 0) + Vec(0, 4 * t));
}
__global__ void measure(Shape **shapes, float *areas) {
    int t = threadIdx.x, *scratch = new int[t + 1];
    for (int i = 0; i <= t; i++) scratch[i] = i;
    areas[t] = shapes[t]->area() + scratch[t];
    delete[] scratch;
    delete shapes[t];
}
enum class Mode : uint8_t { Add, Scale };
struct Shift { float by; __device__ float operator()(float x) const { return x + by; } };
template <Mode mode, class F, class... Rest> __global__ void apply(float *v, F f, Rest... rest) {
    auto twice = [&](float x) { return f(f(x)); };
    if constexpr (mode == Mode::Add) v[threadIdx.x] = twice(v[threadIdx.x]) + (rest + ... + 0);
    else for (int k : {2, 3}) v[threadIdx.x] *= k;
    static_assert(is_same<decltype(twice(1)), float>::value, "");
    assert(v[threadIdx.x] >= 0 && "never negative");
}
namespace physics { constexpr float g = 9.5f; __device__ const int primes[] = {2, 3, 5, 7}; __global__ void fall(float *v) { v[threadIdx.x] += g * primes[threadIdx.x % 4]; } }
static void must(cudaError_t e) { if (e != cudaSuccess) throw runtime_error(cudaGetErrorString(e)); }
template <class T> auto on_device(size_t n) {
    T *p;
    must(cudaMalloc(&p, n * sizeof(T)));
    return unique_ptr<T, cudaError_t (*)(void *)>(p, cudaFree);
}
int main() try {
    auto start = chrono::steady_clock::now();
    auto shapes = on_device<Shape *>(8);
    auto areas = on_device<float>(8);
    create<<<1, 8>>>(shapes.get());
    measure<<<1, 8>>>(shapes.get(), areas.get());
    apply<Mode::Add><<<1, 8>>>(areas.get(), Shift{0.25f}, 1, 2.0);
    thread([&] { apply<Mode::Scale><<<1, 8>>>(areas.get(), Shift{}); }).join();
    physics::fall<<<1, 8>>>(areas.get());
    array<float, 8> v;
    must(cudaMemcpy(v.data(), areas.get(), sizeof v, cudaMemcpyDeviceToHost));
    mt19937 random(7);
    map<string, double> table{{"sum", accumulate(v.begin(), v.end(), 0.0)}, {"max", *max_element(v.begin(), v.end())},
                              {"random", random() % 100}, {"abs", abs(complex<double>(3, 4))}, {"min", min(v[1], v[2])}};
    for (auto &[name, value] : table) cout << setw(8) << name << ' ' << fixed << setprecision(2) << value << endl;
    cout << (chrono::steady_clock::now() > start) << ' ' << max(1, 2) << ' ' << std::max<size_t>(3, v.size()) << '\n';
    throw runtime_error("caught");
} catch (const exception &e) {
    cout << e.what() << '\n';
}
