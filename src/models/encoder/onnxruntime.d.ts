// The part that is used of onnxruntime-node 1.17, which ships no types. Later versions download CUDA as they install.
declare module "onnxruntime-node" {
  class Tensor {
    constructor(type: "int64" | "float32", data: BigInt64Array | Float32Array, shape: number[]);
    readonly data: unknown;
  }
  interface Session {
    inputNames: string[];
    run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
  }
  const ort: {
    Tensor: typeof Tensor;
    InferenceSession: { create(model: string | Uint8Array, options: object): Promise<Session> };
  };
  export default ort;
}
