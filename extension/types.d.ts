/** Shapes that cross between the parts of the extension, and what only Firefox has. */

/** What the page gets: the original (true), nothing (false), or another file. */
type Outcome = boolean | File;
type Choice = "retry" | "cancel" | "send";

type LinkState =
  | "ready"
  | "loading"
  | "paused"
  | "failed"
  | "unpaired"
  | "refused"
  | "off"
  | "impostor"
  | "crowded"
  | "unsaved"
  | "old-app"
  | "old-extension";

interface Wording {
  title: string;
  remedy?: string;
}

interface NoticeContent extends Wording {
  /** "busy" stays until replaced, "brief" goes by itself, "question" has buttons. */
  kind: "busy" | "brief" | "question";
}

interface ReviewRequest {
  photos: File[];
  videos: number;
}

interface Status extends Wording {
  state: LinkState;
}

/** A dropped file, or a dropped folder with everything in it. */
type Tree = { name: string; file: File } | { name: string; children: Tree[] };

/** What the page learns about one item of a replayed drop or paste. */
interface StandIn {
  file: File;
  tree: Tree;
  handle: FileSystemHandle | null;
}

interface Window {
  wrappedJSObject?: typeof globalThis;
}
interface Event {
  wrappedJSObject?: Event;
}
interface Element {
  openOrClosedShadowRoot?: ShadowRoot | null;
  setHTML(html: string, options: { sanitizer: object }): void;
}
interface Navigator {
  storageBuckets?: {
    keys(): Promise<string[]>;
    open(name: string): Promise<{ getDirectory(): Promise<FileSystemDirectoryHandle> }>;
  };
  userAgentData?: { brands: { brand: string }[] };
}
declare const cloneInto: (<T>(value: T, target: Window) => T) | undefined;
