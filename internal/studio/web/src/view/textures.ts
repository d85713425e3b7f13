// Textures of numbers and of pictures. In both, the first row is the northern one.
import { DataTexture, FloatType, LinearFilter, LinearMipmapLinearFilter, RedFormat, RGBAFormat, SRGBColorSpace, Texture } from "three";

export function floats(data: Float32Array, cols: number, rows: number): DataTexture {
  const texture = new DataTexture(data, cols, rows, data.length === cols * rows ? RedFormat : RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

export function bytes(data: Uint8Array, cols: number, rows: number): DataTexture {
  const texture = new DataTexture(data, cols, rows, data.length === cols * rows ? RedFormat : RGBAFormat);
  return Object.assign(texture, { minFilter: LinearFilter, magFilter: LinearFilter, needsUpdate: true });
}

export function mipmapped<T extends Texture>(texture: T): T {
  return Object.assign(texture, { minFilter: LinearMipmapLinearFilter, generateMipmaps: true });
}

export function picture(image: ImageBitmap | HTMLCanvasElement): Texture {
  return Object.assign(new Texture(image), { flipY: false, colorSpace: SRGBColorSpace, needsUpdate: true });
}
