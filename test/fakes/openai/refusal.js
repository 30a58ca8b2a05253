export class Refusal extends Error {
  constructor(status, message, { code = null, param = null, type = "invalid_request_error" } = {}) {
    super(message);
    this.status = status;
    this.error = { message, type, param, code };
  }
}

/** Refuses the request with a 400 unless `condition` holds. */
export function demand(condition, param, message = `Invalid value for '${param}'.`, code = "invalid_value") {
  if (!condition) throw new Refusal(400, message, { param, code });
}

export function allowOnly(body, names) {
  for (const name of Object.keys(body))
    demand(names.includes(name), name, `Unknown parameter: '${name}'.`, "unknown_parameter");
}

export function modelNotFound(model) {
  return new Refusal(404, `The model \`${model}\` does not exist or you do not have access to it.`, {
    code: "model_not_found",
  });
}
