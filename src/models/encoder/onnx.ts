// Writes an ONNX graph. The numbers are the fields of onnx.proto.
import Pbf from "pbf";

type Numbers = Float32Array | Int8Array | Uint8Array | BigInt64Array;
type Attributes = Record<string, number | { float: number }>;
type Write = (pbf: Pbf) => void;

export const FLOAT = 1;
const INT64 = 7;
const OPSETS = { "": 17, "com.microsoft": 1 };

function message(pbf: Pbf, field: number, write: Write): void {
  pbf.writeMessage(field, (_: unknown, inner: Pbf) => write(inner), undefined);
}

export class Graph {
  private readonly parts: Write[] = [];

  input(name: string, type = INT64): string {
    return this.declare(11, name, type);
  }

  output(name: string, value: string): void {
    this.write("Identity", [value], name, {});
    this.declare(12, name, FLOAT);
  }

  constant(values: Numbers, shape: number[] = [values.length]): string {
    const name = `v${this.parts.length}`;
    const type = [Float32Array, Uint8Array, Int8Array].findIndex((kind) => values instanceof kind) + 1 || INT64;
    this.parts.push((graph) =>
      message(graph, 5, (tensor) => {
        for (const size of shape) tensor.writeVarintField(1, size);
        tensor.writeVarintField(2, type);
        tensor.writeStringField(8, name);
        tensor.writeBytesField(9, new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
      }),
    );
    return name;
  }

  /** `operator` is one of ONNX's own, or `com.microsoft:Name`. Gives the name of its result. */
  node(operator: string, inputs: string[], attributes: Attributes = {}): string {
    return this.write(operator, inputs, `v${this.parts.length}`, attributes);
  }

  toBytes(): Uint8Array {
    const model = new Pbf();
    model.writeVarintField(1, 8);
    for (const [domain, version] of Object.entries(OPSETS)) {
      message(model, 8, (opset) => {
        opset.writeStringField(1, domain);
        opset.writeVarintField(2, version);
      });
    }
    message(model, 7, (graph) => {
      graph.writeStringField(2, "encoder");
      for (const part of this.parts) part(graph);
    });
    return model.finish();
  }

  private write(operator: string, inputs: string[], result: string, attributes: Attributes): string {
    const [name = "", domain = ""] = operator.split(":").reverse();
    this.parts.push((graph) =>
      message(graph, 1, (node) => {
        for (const input of inputs) node.writeStringField(1, input);
        node.writeStringField(2, result);
        node.writeStringField(4, name);
        node.writeStringField(7, domain);
        for (const [key, value] of Object.entries(attributes)) {
          message(node, 5, (attribute) => {
            attribute.writeStringField(1, key);
            if (typeof value === "number") attribute.writeVarintField(3, value);
            else attribute.writeFloatField(2, value.float);
            attribute.writeVarintField(20, typeof value === "number" ? 2 : 1);
          });
        }
      }),
    );
    return result;
  }

  private declare(field: number, name: string, type: number): string {
    this.parts.push((graph) =>
      message(graph, field, (info) => {
        info.writeStringField(1, name);
        message(info, 2, (kind) => message(kind, 1, (tensor) => tensor.writeVarintField(1, type)));
      }),
    );
    return name;
  }
}
