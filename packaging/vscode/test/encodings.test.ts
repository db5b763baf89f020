import assert from "node:assert/strict";
import { test } from "node:test";

import { detect, encodeCharacter, findLacking, keepsBytes, labelOf } from "../src/bytes/encodings";
import { editorLineEnd } from "../src/bytes/lines";
import { mendReplacements, type Change } from "../src/bytes/misplaced";

const raw = (text: string): Buffer => Buffer.from(text, "latin1");
const LONG = "// filler\r\n".repeat(20_000);

test("a mark decides, even against the bytes after it", () => {
  assert.equal(detect(raw("\xEF\xBB\xBFcaf\xE9")), "utf8bom");
  assert.equal(detect(raw("\xFF\xFEa\0"), "windows1251"), "utf16le");
  assert.equal(detect(raw("\xFE\xFF\0a")), "utf16be");
});

test("UTF-16 is found without a mark, but not in a stray NUL", () => {
  assert.equal(detect(Buffer.from("class A;", "utf16le")), "utf16le");
  assert.equal(detect(Buffer.from("class A;", "utf16le").swap16()), "utf16be");
  assert.equal(detect(raw("class A;\0")), "windows1252");
});

test("the last byte of a long file counts", () => {
  assert.equal(detect(Buffer.from(`${LONG}é`)), "utf8");
  assert.equal(detect(raw(`\xC3\xA9${LONG}\xE9`)), "windows1252");
});

test("ASCII and empty files are Windows-1252", () => {
  assert.equal(detect(raw("class A;")), "windows1252");
  assert.equal(detect(raw("")), "windows1252");
});

test("just five bytes need ISO 8859-1", () => {
  const odd = [...Array(256).keys()].filter((byte) => detect(Buffer.of(0xe9, 0x20, byte)) === "iso88591");
  assert.deepEqual(odd, [0x81, 0x8d, 0x8f, 0x90, 0x9d]);
});

test("the user's code page holds for 8-bit text that it keeps", () => {
  assert.equal(detect(raw("\xCF\xF0\xE8"), "windows1251"), "windows1251");
  assert.equal(detect(raw("\xCF\x98\xE8"), "windows1251"), "windows1252");
  assert.equal(detect(Buffer.from("При"), "windows1251"), "utf8");
});

test("an encoding that adds a mark or drops a byte does not keep the bytes", () => {
  assert.equal(keepsBytes(raw("\xFF\xFEa\0"), "utf16le"), true);
  assert.equal(keepsBytes(raw("a\0"), "utf16le"), false);
  assert.equal(keepsBytes(raw("\xFF\xFEa\0\x1A"), "utf16le"), false);
  assert.equal(keepsBytes(raw("\xE9"), "utf8"), false);
  assert.equal(keepsBytes(Buffer.from("\uFFFD"), "utf8"), true);
});

test("both Western encodings have all characters of either", () => {
  assert.deepEqual(encodeCharacter("€", "iso88591"), Buffer.of(0x80));
  assert.deepEqual(encodeCharacter("\x90", "windows1252"), Buffer.of(0x90));
  assert.equal(encodeCharacter("\uFFFD", "windows1252"), undefined);
});

test("lacking characters are found with their places", () => {
  const places = (encoding: string): unknown => findLacking("ü?Ж😀€Ж", encoding).map((own) => [own[0], own.index]);
  assert.deepEqual(places("windows1252"), [["Ж", 2], ["😀", 3], ["Ж", 6]]);
  assert.deepEqual(places("windows1251"), [["ü", 0], ["😀", 3]]);
  assert.deepEqual(places("utf16le"), []);
});

test("messages use the usual names", () => {
  assert.deepEqual(["iso88591", "windows1251", "utf8bom"].map(labelOf), ["Windows-1252", "Windows-1251", "UTF-8"]);
});

test("the editor takes CR LF only if more than half of the ends have a CR", () => {
  assert.deepEqual(["a", "a\r\nb\n", "a\rb\r\nc\n"].map(editorLineEnd), [undefined, "\n", "\r\n"]);
});

function change(line: number, from: number, to: number, text: string): Change {
  return { range: { start: { line, character: from }, end: { line, character: to } }, text };
}

test("replacements after an accent move to where search found them", () => {
  const changes = [change(1, 0, 1, ""), change(0, 0, 1, "One"), change(1, 4, 5, "Two")];
  const mended = mendReplacements(changes, "x\nA é B\rend", "x\nA Ã© B\rend", "\r\n");
  assert.deepEqual(mended, { text: "One\r\n é Two\r\nend", skippedLines: [] });
});

test("a line is left alone if search could not read what stands before the match", () => {
  const changes = [change(0, 0, 1, "One"), change(1, 3, 4, "Two")];
  const mended = mendReplacements(changes, "x \uFFFD\nA \uFFFD B", "x é\nA é B", "\n");
  assert.deepEqual(mended, { text: "One \uFFFD\nA \uFFFD B", skippedLines: [2] });
});

test("replacements that landed right, and insertions, need no mending", () => {
  assert.equal(mendReplacements([change(0, 0, 1, "")], "A é B", "A Ã© B", "\n"), undefined);
  assert.equal(mendReplacements([change(0, 4, 5, "")], "A é B", "A é B", "\n"), undefined);
  assert.equal(mendReplacements([change(0, 4, 4, "x")], "A \uFFFD B", "A é B", "\n"), undefined);
});
