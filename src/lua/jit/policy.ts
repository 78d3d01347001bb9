// When functions are translated to JavaScript. Only tests change it.

export type Policy = "hot" | "always" | "never";

export const translation: { policy: Policy } = { policy: "hot" };
