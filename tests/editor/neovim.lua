-- Run by neovim.sh. An error makes Neovim exit with status 1.

local function await(what, holds)
  assert(vim.wait(20000, holds, 20), 'timed out waiting for ' .. what)
  io.stdout:write('ok: ', what, '\n')
end

vim.cmd.edit('Lamps/Classes/Lamp.uc')
await('a diagnostic', function()
  local found = vim.diagnostic.get(0)
  return #found == 1 and found[1].code == 'missing-semicolon'
end)

local diagnostic = vim.diagnostic.get(0)[1]
vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
vim.lsp.buf.code_action({ apply = true })
await('the quick fix', function()
  return vim.fn.getline(4) == '    Watts = 1;' and #vim.diagnostic.get(0) == 0
end)

vim.api.nvim_buf_set_lines(0, 1, 1, false, { 'const Odd = 017x;' })
await('a warning while typing', function() return #vim.diagnostic.get(0) == 1 end)
vim.fn.writefile({ '[levels]', vim.diagnostic.get(0)[1].code .. ' = "allow"' }, 'uscript.toml')
await('changed settings', function() return #vim.diagnostic.get(0) == 0 end)

vim.api.nvim_buf_set_lines(0, 5, 5, false, { '    self.Wa' })
vim.api.nvim_win_set_cursor(0, { 6, 10 })
local asked = vim.lsp.util.make_position_params(0, 'utf-16')
local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/completion', asked, 20000))
await('a completion', function() return answer.result.items[1].label == 'Watts' end)
vim.api.nvim_buf_set_lines(0, 5, 6, false, {})

await('semantic colours', function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 4, 6)
  return tokens and #tokens == 1 and tokens[1].type == 'property'
end)

vim.fn.writefile({ 'class Fan extends Light;' }, 'Lamps/Classes/Fan.uc')
await('a new script on disk', function()
  local _, found = next(vim.lsp.buf_request_sync(0, 'workspace/symbol', { query = 'Fan' }, 20000))
  return #found.result == 1
end)

vim.api.nvim_win_set_cursor(0, { 5, 6 })
vim.lsp.buf.rename('Power')
await('a rename in two files', function()
  local light = vim.fn.getbufline('Lamps/Classes/Light.uc', 2)
  return vim.fn.getline(5) == '    Power = 1;' and light[1] == 'var int Power;'
end)

vim.lsp.buf.definition()
await('the jump to a definition', function()
  return vim.fn.expand('%:t') == 'Light.uc' and vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 2, 8 })
end)
