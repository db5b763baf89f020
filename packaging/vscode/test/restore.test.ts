import assert from "node:assert/strict";
import { test } from "node:test";

import { detect, editorText } from "../src/bytes/encodings";
import { editorLineEnd, splitText, withLineEnd } from "../src/bytes/lines";
import { restore, type Edit } from "../src/bytes/restore";

/** Opens, edits and saves as the editor would. Files are written with one character for each byte. */
function save(file: string, change: (text: string) => string, options: Partial<Edit> = {}): [string, ...number[]] {
  const before = Buffer.from(file, "latin1");
  const encoding = detect(before);
  const read = editorText(before, options.readAs ?? encoding);
  const text = change(withLineEnd(read, editorLineEnd(read) ?? "\n"));
  const edit = { before, readAs: encoding, text, encoding, convertsEncoding: false, convertsLineEnds: false };
  const { bytes, damagedLines } = restore({ ...edit, ...options });
  return [bytes.toString("latin1"), ...damagedLines];
}

const swap = (from: string | RegExp, to: string) => (text: string) => text.replace(from, to);
const same = (text: string): string => text;
const wide = (text: string): string => Buffer.from(text, "utf16le").toString("latin1");
const AS_UTF_8 = { readAs: "utf8" };

test("old lines keep their ends, and new ones get the usual end", () => {
  const file = "a\r\nb\nc\rd\r\r\ne";
  assert.deepEqual(save(file, swap("b", "bee")), ["a\r\nbee\nc\rd\r\r\ne"]);
  assert.deepEqual(save(file, swap("c", "new\r\nc")), ["a\r\nb\nnew\r\nc\rd\r\r\ne"]);
  assert.deepEqual(save(file, swap("b\r\n", "")), ["a\r\nc\rd\r\r\ne"]);
  assert.deepEqual(save(file, swap("e", "e\r\nf")), ["a\r\nb\nc\rd\r\r\ne\r\nf"]);
  assert.deepEqual(save(file, () => ""), [""]);
});

test("formatting keeps the ends", () => {
  assert.deepEqual(save("{\r\nx=1;\ny=2;\r}\r\n", swap(/(\w)=/g, "\t$1 = ")), ["{\r\n\tx = 1;\n\ty = 2;\r}\r\n"]);
});

test("an empty line after a lone CR stays a line", () => {
  assert.deepEqual(save("a\rb\nc\nd\n", swap("b", "")), ["a\r\r\nc\nd\n"]);
});

test("a chosen line end holds for all lines", () => {
  assert.deepEqual(save("a\r\nb\rc\n", swap(/\r/g, ""), { convertsLineEnds: true }), ["a\nb\nc\n"]);
});

test("a chosen encoding holds for all characters, and keeps the ends", () => {
  const options = { encoding: "utf16le", convertsEncoding: true };
  assert.deepEqual(save("\x80\r\nb\nc\r\n", swap("b", "Ж"), options), [wide("\uFEFF€\r\nЖ\nc\r\n")]);
  assert.deepEqual(save("\xEF\xBB\xBFa\n\xE9", same, options), [wide("\uFEFFa\n\uFFFD"), 2]);
});

test("misread bytes come back, even in an edited line", () => {
  const file = "A=Gr\xF6\xDFe \xE9\xBB Watts \xC4\xB0\nB=\xE9\n";
  assert.deepEqual(save(file, swap("Watts", "für"), AS_UTF_8), [file.replace("Watts", "f\xFCr")]);
  assert.deepEqual(save("\xEF\xBB\xBFa \xE9 b\n", swap("b", "ü")), ["\xEF\xBB\xBFa \xE9 \xC3\xBC\n"]);
  assert.deepEqual(save("\xC3\xA9 b\n", swap("b", "ü"), { readAs: "iso88591" }), ["\xC3\xA9 \xC3\xBC\n"]);
});

test("a moved or copied line takes its bytes along", () => {
  assert.deepEqual(save("A=\xE9\nb\nc\n", () => "b\nc\nA=\uFFFD\n", AS_UTF_8), ["b\nc\nA=\xE9\n"]);
  assert.deepEqual(save("A=\xE9\nb\n", (text) => text + text, AS_UTF_8), ["A=\xE9\nb\nA=\xE9\nb\n"]);
});

test("a copied unreadable byte that cannot be traced is reported", () => {
  const [, ...lines] = save("A=\xE9\nA=\xE8\nb\n", swap("b\n", "b\nA=\uFFFD\n"), AS_UTF_8);
  assert.deepEqual(lines, [4]);
});

test("a file that is open as ISO 8859-1 gets the bytes of Windows-1252", () => {
  assert.deepEqual(save("\x90 x\n", swap("x", "€“Ж")), ["\x90 \x80\x93?\n"]);
});

test("UTF-16 keeps a missing mark and a last half unit", () => {
  assert.deepEqual(save(wide("one\r\ntwo"), swap("two", "😀Ж")), [wide("one\r\n😀Ж")]);
  assert.deepEqual(save(`${wide("\uFEFF😀 a\nb\r\n")}\x1A`, swap("a", "c")), [`${wide("\uFEFF😀 c\nb\r\n")}\x1A`]);
});

test("a replacement in each of very many lines keeps all ends and bytes", () => {
  const file = Array.from({ length: 20_000 }, (_, n) => `Old${String(n)}=\xE9${n % 3 ? "\r\n" : "\n"}`).join("");
  const [saved, ...lines] = save(file, swap(/Old/g, "New"), AS_UTF_8);
  assert.equal(saved === file.replaceAll("Old", "New"), true);
  assert.deepEqual(lines, []);
});

test("any bytes survive a save without an edit, and any edit reads back", () => {
  const pieces = ["\r", "\n", "\r\n", "a", " ", "\xE9", "\xC3\xA9", "\x90", "\xF0\x9F"];
  let seed = 1;
  const random = (limit: number): number => (seed = (seed * 48271) % 0x7fffffff) % limit;
  for (let round = 0; round < 2000; round++) {
    const file = Array.from({ length: random(14) }, () => pieces[random(pieces.length)]).join("");
    assert.deepEqual(save(file, same, AS_UTF_8), [file]);

    let edited: string[] = [];
    const [saved] = save(file, (text) => {
      edited = splitText(text);
      edited.splice(random(edited.length), random(2), ...["", "x"].slice(random(2)));
      return edited.join("\n");
    });
    const readAs = detect(Buffer.from(file, "latin1"));
    assert.deepEqual(splitText(editorText(Buffer.from(saved, "latin1"), readAs)), edited);
  }
});
