// How a player has asked for the game to be shown. What is absent follows the client.

export interface Display {
  readonly colour?: boolean;
  /** Columns, or 0 to leave lines whole. */
  readonly width?: number;
  /** As typed, with fields such as `{hp}`. Empty for none. */
  readonly prompt?: string;
  /** Rows to a page, 0 for no paging, or the height of the window. */
  readonly paging?: number | "window";
  readonly reader?: boolean;
}
