const MBOX_START = /^\s*From \S+ .*\d\d:\d\d.*\r?\n[\w-]+:/;

export const opensAsMbox = (opening: string): boolean => MBOX_START.test(opening);

/** Apple Mail exports a folder `Inbox.mbox` that holds a file `mbox`. */
export const isMboxName = (name: string): boolean => /(?:^|[./])mbox(?:\.gz)?$/i.test(name);
