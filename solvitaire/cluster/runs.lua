-- The changes to a run that must be atomic. Each may be repeated when its reply is lost.
-- A run's deals have indexes from 0, and a range of them is [first, stop). Times are Redis's own.
--
--   running            set     the runs that owe results
--   run:ID             hash    its job, counts and times
--   run:ID:parts       zset    its deals as the caller sent them, by first index
--   run:ID:owed        zset    the ranges without a result: first, scored by stop
--   run:ID:claims      zset    the chunks that slots are working on, scored by when the claim lapses
--   run:ID:died        hash    claim -> how often a slot died with it
--   run:ID:answers     stream  results, a range an entry
--   run:ID:unanswered  list    the indexes of the undecided deals and errors
--
-- Release 0.1.0 kept a run in `unfinished`, `live` and `bulk`, and in the keys of OLD and `results`.

local call, step, a, blob = redis.call, ARGV[1], cjson.decode(ARGV[2]), ARGV[3]
local RUNNING, RUN = 'solvitaire:running', 'solvitaire:run:' .. a.run
local OWED, CLAIMS = RUN .. ':owed', RUN .. ':claims'
local KEPT = { '', ':parts', ':owed', ':claims', ':died', ':answers', ':unanswered', ':results' }
local OLD = { ':deals', ':deaths', ':fresh', ':hard', ':suspect', ':last' }

local clock = call('TIME')
local now = clock[1] + clock[2] / 1e6
local created, cancelled, keep = unpack(call('HMGET', RUN, 'created', 'cancelled', 'keep'))

local function each(command, keys, ...)
  for _, key in ipairs(keys) do call(command, RUN .. key, ...) end
end

-- Over maxmemory, Redis lets a script write only if it has begun with a command that frees memory.
local function allow_writes() call('DEL', RUN .. ':none') end

local function leave_old_queue()
  call('ZREM', 'solvitaire:live', a.run)
  call('ZREM', 'solvitaire:bulk', a.run)
  each('UNLINK', OLD)
  return call('SREM', 'solvitaire:unfinished', a.run)
end

-- A run's time to expiry counts only while it owes no results.
local function settle()
  if cancelled or call('EXISTS', OWED) == 0 then
    call('SREM', RUNNING, a.run)
    each('EXPIRE', KEPT, keep)
  end
end

local function next_owed(index)
  local range = call('ZRANGEBYSCORE', OWED, index + 1, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
  return tonumber(range[1]), tonumber(range[2])
end

local function owed(from, to)
  local ranges = {}
  while from < to do
    local first, stop = next_owed(from)
    if not first or first >= to then break end
    table.insert(ranges, { math.max(first, from), math.min(stop, to) })
    from = stop
  end
  return ranges
end

local steps = {}

-- Adds `a.size` deals, or with `a.tickets` takes them over from release 0.1.0. Returns the time, or false.
function steps.add()
  if cancelled or not (created or a.header) then return false end
  if not created then
    for field, value in pairs(a.header) do call('HSET', RUN, field, value) end
    call('HSET', RUN, 'created', now, 'updated', now, 'total', 0)
    keep = a.header.keep
  end
  local sent = tonumber(call('HGET', RUN, 'sent') or 0)
  if sent < a.first or a.tickets and sent > a.first then return false end
  for _, ticket in ipairs(a.tickets or {}) do
    if call('HEXISTS', RUN .. ':deals', ticket) == 0 then return false end
  end
  if sent == a.first and a.size > 0 then
    if sent == 0 then -- A reader of release 0.1.0 stops at this entry, and shows its text.
      call('XADD', RUN .. ':results', '*', 'ticket', '-1', 'cards', 'game: needs a newer Solvitaire', 'outcome', '')
    end
    call('ZADD', RUN .. ':parts', a.first, blob)
    call('ZADD', OWED, a.first + a.size, a.first)
    call('HSET', RUN, 'sent', a.first + a.size, 'active', now, 'game', a.game)
    call('SADD', RUNNING, a.run)
    each('PERSIST', KEPT)
    if a.tickets then call('HDEL', RUN .. ':deals', unpack(a.tickets)) end
  end
  if not a.tickets then
    call('HSET', RUN, 'total', a.first + a.size, 'caller_seen', now, 'complete', a.last and 1 or 0)
  elseif call('EXISTS', RUN .. ':deals') == 0 then
    leave_old_queue()
  end
  settle()
  return now
end

function steps.cancel()
  local unfinished = call('SREM', RUNNING, a.run) + leave_old_queue() > 0
  if not created then return false end
  if unfinished or call('HGET', RUN, 'complete') ~= '1' then call('HSET', RUN, 'cancelled', 1) end
  each('EXPIRE', KEPT, keep)
  return true
end

function steps.delete()
  steps.cancel()
  each('UNLINK', KEPT)
  return created
end

function steps.drain()
  call('XTRIM', RUN .. ':answers', 'MINID', a.cursor)
  call('XDEL', RUN .. ':answers', a.cursor)
  return created and call('HSET', RUN, 'drained', a.file)
end

-- For `runs retry`: a reader has found these answers wrong or unreadable.
function steps.refute()
  if not created then return false end
  allow_writes()
  for _, index in ipairs(a.indexes) do call('RPUSH', RUN .. ':unanswered', index) end
  settle()
  return true
end

function steps.owed() return owed(a.first, a.stop) end

-- A claim that has lapsed was never released, so its holder died.
function steps.claim()
  local ranges = created and not cancelled and owed(a.first, a.stop) or {}
  local lapses = tonumber(call('ZSCORE', CLAIMS, a.claim))
  if #ranges == 0 then return { state = 'done' } end
  if lapses and lapses > now then return { state = 'taken' } end
  allow_writes()
  call('ZADD', CLAIMS, now + a.hold, a.claim)
  local deaths = math.max(a.deaths, tonumber(call('HGET', RUN .. ':died', a.claim) or 0)) + (lapses and 1 or 0)
  if lapses then call('HSET', RUN .. ':died', a.claim, deaths) end
  local job, done, work = unpack(call('HMGET', RUN, 'job', 'done', 'work'))
  return { state = lapses and 'died' or 'free', deaths = deaths, owed = ranges, now = now, job = job or '',
           done = tonumber(done or 0), work = tonumber(work or 0) }
end

-- Renews or releases a claim, restarts its task's visibility timeout, and records
-- `a.results` if every one of their deals is still owed.
function steps.update()
  if not created then return { gone = true, owed = {} } end
  allow_writes()
  local results, recorded = a.results, false
  if results then
    local first, stop = next_owed(results.first)
    recorded = first and first <= results.first and results.stop <= stop or false
    if recorded then
      if first < results.first then call('ZADD', OWED, results.first, first) else call('ZREM', OWED, first) end
      if results.stop < stop then call('ZADD', OWED, stop, results.stop) end
      call('XADD', RUN .. ':answers', '*', 'first', results.first, 'stop', results.stop, 'data', blob)
      for field, count in pairs(results.counts) do call('HINCRBY', RUN, field, count) end
      for _, index in ipairs(results.unanswered) do call('RPUSH', RUN .. ':unanswered', index) end
    end
  end
  if a.hold > 0 then call('ZADD', CLAIMS, now + a.hold, a.claim) else call('ZREM', CLAIMS, a.claim) end
  if a.wasted then call('HINCRBY', RUN, 'work', a.wasted) end
  if a.delivery then call('ZADD', a.delivery.key, 'XX', a.delivery.time, a.delivery.tag) end
  call('HSET', RUN, 'active', now, recorded and 'updated' or 'active', now)
  settle()
  return { recorded = recorded, cancelled = cancelled, owed = owed(a.first, a.stop) }
end

return cjson.encode(steps[step]())
