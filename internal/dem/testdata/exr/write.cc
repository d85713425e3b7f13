// Writes the files here with the OpenEXR library, so that the reader is tested against it:
//   g++ write.cc $(pkg-config --cflags --libs OpenEXR) -o /tmp/write && /tmp/write
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfTiledOutputFile.h>
#include <half.h>
#include <string>
#include <vector>
using namespace Imf;

static void write(std::string name, PixelType type, Compression compression, bool tiled, bool ramp = false) {
  // Small blocks do not shrink under PIZ, and would be stored as they are.
  bool piz = compression == PIZ_COMPRESSION;
  int w = ramp ? 601 : piz ? 259 : 37, h = 35;
  Imath::Box2i window({-3, 5}, {w - 4, h + 4});
  std::vector<half> halves, alpha(w * h, half(1));
  std::vector<float> floats;
  std::vector<unsigned> uints;
  for (int i = 0; i < w * h; i++) {
    int x = i % w % 37, y = i / w, v = ramp ? i : x < 20 ? y / 4 : x * x / 8 + 3 * y;
    uints.push_back(v), floats.push_back(v / 8.f - 2), halves.push_back(v / 8.f - 2);
  }
  Header header(window, window);
  header.compression() = compression;
  header.channels().insert("A", Channel(HALF));
  header.channels().insert("Y", Channel(type));
  FrameBuffer frame;
  frame.insert("A", Slice::Make(HALF, alpha.data(), window));
  frame.insert("Y", Slice::Make(type, type == HALF ? (void*)halves.data() : type == FLOAT ? (void*)floats.data() : uints.data(), window));
  if (tiled) {
    header.setTileDescription(TileDescription(piz ? 181 : 26, 21));
    TiledOutputFile file((name + "_tiled.exr").c_str(), header);
    file.setFrameBuffer(frame);
    file.writeTiles(0, file.numXTiles() - 1, 0, file.numYTiles() - 1);
  } else {
    OutputFile file((name + ".exr").c_str(), header);
    file.setFrameBuffer(frame);
    file.writePixels(h);
  }
}

int main() {
  std::string types[] = {"uint", "half", "float"}, compressions[] = {"none", "rle", "zips", "zip", "piz"};
  for (int c = 0; c < 5; c++)
    for (int t = 0; t < 3; t++) write(types[t] + "_" + compressions[c], PixelType(t), Compression(c), (c + t) % 2);
  write("ramp_piz", UINT, PIZ_COMPRESSION, false, true);  // so many values take the 16-bit wavelet
  write("refused_dwaa", HALF, DWAA_COMPRESSION, false);
}
