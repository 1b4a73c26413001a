-- The ledger: where every deal of every run stands. Redis takes each step below whole or not at all,
-- so a deal is always in exactly one place: waiting in a pile, held under a lease, or among the results.
-- A step may be repeated when its reply is lost. All times are Redis's own, so machines' clocks play no part.
--
--   run:ID           hash    the job message, and the run's counts and times
--   run:ID:deals     hash    ticket -> card file, until the deal has its result
--   run:ID:<pile>    list    the tickets that wait: fresh, set aside as hard, suspect after a worker's death,
--                            or due for their last start
--   run:ID:deaths    hash    ticket -> how often a worker died with it
--   run:ID:results   stream  ticket, card file and outcome
--   run:ID:compiling string  for a few seconds, the game that a worker has begun to compile
--   live, bulk       zset    runs with waiting deals, the longest unserved first
--   unfinished       set     runs that still owe results
--   leases           hash    lease -> its run and tickets
--   deadlines        zset    lease -> when it lapses
--   races            zset    "run ticket" of a hard deal -> how many have joined in
--
-- A ticket is "number@time of enqueueing".

local call = redis.call
local PREFIX = 'solvitaire:'
local LIVE, BULK, UNFINISHED = PREFIX .. 'live', PREFIX .. 'bulk', PREFIX .. 'unfinished'
local LEASES, DEADLINES, RACES = PREFIX .. 'leases', PREFIX .. 'deadlines', PREFIX .. 'races'
local PILES = { 'last', 'suspect', 'fresh', 'hard' } -- In the order in which they are served.
local PARTS = { 'deals', 'deaths', 'results', unpack(PILES) }
local BATCH, MAX_RACERS, MAX_STARTS = 100, 64, 3

local clock = call('TIME')
local now = clock[1] + clock[2] / 1e6

local function key(run, part)
  return PREFIX .. 'run:' .. run .. (part and ':' .. part or '')
end

local function is_live(run)
  return call('HGET', key(run), 'live') == '1'
end

local function is_active(run)
  return call('SISMEMBER', UNFINISHED, run) == 1
end

local function is_owed(run, ticket)
  return call('HEXISTS', key(run, 'deals'), ticket) == 1
end

local function get_in_line(run)
  call('ZADD', is_live(run) and LIVE or BULK, 'NX', now, run)
end

-- A run's time to expiry counts only while it owes no results.
local function settle(run)
  if call('EXISTS', key(run, 'deals')) == 0 then call('SREM', UNFINISHED, run) end
  local keep = call('HGET', key(run), 'keep')
  if keep and not is_active(run) then
    for _, name in ipairs({ key(run), key(run, 'results'), key(run, 'deaths') }) do call('EXPIRE', name, keep) end
  end
end

local function hand_back(lease, ticket, pile)
  if lease.seed > 0 then return false end -- A racer holds only a copy.
  call('ZREM', RACES, lease.run .. ' ' .. ticket)
  if not (is_active(lease.run) and is_owed(lease.run, ticket)) then return false end
  call(pile == 'hard' and 'RPUSH' or 'LPUSH', key(lease.run, pile), ticket)
  get_in_line(lease.run)
  return true
end

local function read_lease(id)
  local text = call('HGET', LEASES, id)
  return text and cjson.decode(text)
end

local function hold(id, lease, timeout)
  call('HSET', LEASES, id, cjson.encode(lease))
  call('ZADD', DEADLINES, now + timeout, id)
end

local function end_lease(id, lease)
  call('HDEL', LEASES, id)
  call('ZREM', DEADLINES, id)
  if call('EXISTS', key(lease.run)) == 1 then call('HINCRBY', key(lease.run), 'leases', -1) end
end

local function worker_of(lease_id)
  return lease_id:match('^[^:]*')
end

local function leases_of(worker)
  local held = {}
  for _, id in ipairs(call('HKEYS', LEASES)) do
    if worker_of(id) == worker then held[id] = read_lease(id) end
  end
  return held
end

local function is_dismissed(lease_id)
  return call('EXISTS', PREFIX .. 'dismissed:' .. worker_of(lease_id)) == 1
end

local function deaths_of(run, ticket)
  return tonumber(call('HGET', key(run, 'deaths'), ticket) or 0)
end

-- A worker takes one last start at a time, or a deal that kills it would take its neighbours with it for good.
local function may_draw(worker, pile)
  if pile ~= 'last' then return true end
  for _, lease in pairs(leases_of(worker)) do
    if lease.pile == 'last' then return false end
  end
  return true
end

-- Only fresh bulk deals go in batches, and never more than half of them, so that a run's end is shared out.
local function draw(run, worker)
  for _, pile in ipairs(PILES) do
    local waiting = call('LLEN', key(run, pile))
    if waiting > 0 and may_draw(worker, pile) then
      local size = (pile == 'fresh' and not is_live(run)) and math.min(BATCH, math.ceil(waiting / 2)) or 1
      return { run = run, pile = pile, seed = 0, tickets = call('LPOP', key(run, pile), size) }
    end
  end
end

local function has_waiting(run)
  for _, pile in ipairs(PILES) do
    if call('EXISTS', key(run, pile)) == 1 then return true end
  end
end

local function next_batch(queue, worker)
  for _ = 1, call('ZCARD', queue) do
    local run = call('ZPOPMIN', queue)[1]
    local lease = draw(run, worker)
    if has_waiting(run) then get_in_line(run) end
    if lease then return lease end
  end
end

local function open_race()
  return call('ZRANGEBYSCORE', RACES, 0, MAX_RACERS - 1, 'LIMIT', 0, 1)[1]
end

local function next_race()
  local race = open_race()
  if not race then return nil end
  local run, ticket = race:match('(%S+) (%S+)')
  return { run = run, pile = 'hard', seed = tonumber(call('ZINCRBY', RACES, 1, race)), tickets = { ticket } }
end

local steps = {}

-- Steps of callers

-- Adds deals to a run, which `a.header` begins. False if the run has gone or been cancelled.
function steps.add(a)
  local run = key(a.run)
  if a.header and call('HSETNX', run, 'created', now) == 1 then
    for field, value in pairs(a.header) do call('HSET', run, field, value) end
    call('HSET', run, 'total', 0, 'updated', now)
  end
  local total = tonumber(call('HGET', run, 'total'))
  if not total or total < a.first or call('HEXISTS', run, 'cancelled') == 1 then return false end
  if total == a.first and #a.deals > 0 then
    for offset, cards in ipairs(a.deals) do
      local ticket = string.format('%d@%.3f', total + offset - 1, now)
      call('HSET', key(a.run, 'deals'), ticket, cards)
      call('RPUSH', key(a.run, 'fresh'), ticket)
    end
    call('HSET', run, 'total', total + #a.deals)
    for _, name in ipairs({ run, key(a.run, 'results'), key(a.run, 'deaths') }) do call('PERSIST', name) end
    call('SADD', UNFINISHED, a.run)
    get_in_line(a.run)
  end
  call('HSET', run, 'caller_seen', now, 'complete', a.last and 1 or 0)
  settle(a.run)
  return true
end

function steps.cancel(a)
  if call('EXISTS', key(a.run)) == 0 then return false end
  if call('SREM', UNFINISHED, a.run) == 1 or call('HGET', key(a.run), 'complete') ~= '1' then
    call('HSET', key(a.run), 'cancelled', 1)
  end
  call('ZREM', is_live(a.run) and LIVE or BULK, a.run)
  for _, pile in ipairs(PILES) do call('UNLINK', key(a.run, pile)) end
  call('EXPIRE', key(a.run, 'deals'), 60) -- Time for the stopped searches to report what they found.
  settle(a.run)
  return true
end

function steps.delete(a)
  steps.cancel(a)
  for _, part in ipairs(PARTS) do call('UNLINK', key(a.run, part)) end
  return call('UNLINK', key(a.run)) == 1
end

function steps.needs_task(a)
  return call('LLEN', a.queue) == 0 and (call('EXISTS', LIVE, BULK) > 0 or open_race() ~= nil)
end

function steps.depth()
  local depth = { live = 0, bulk = 0, hard = 0, unfinished = 0 }
  for _, run in ipairs(call('SMEMBERS', UNFINISHED)) do
    depth.unfinished = depth.unfinished + call('HLEN', key(run, 'deals'))
    for _, pile in ipairs(PILES) do
      local queue = is_live(run) and 'live' or pile == 'hard' and 'hard' or 'bulk'
      depth[queue] = depth[queue] + call('LLEN', key(run, pile))
    end
  end
  return depth
end

-- Steps of workers

-- Leases the most urgent work. Texts are cut just past `a.max_size`, which is enough to refuse them by.
function steps.take(a)
  if is_dismissed(a.lease) then return false end
  local worker = worker_of(a.lease)
  local lease = next_batch(LIVE, worker) or not a.live_only and (next_batch(BULK, worker) or next_race())
  if not lease then return false end
  hold(a.lease, lease, a.timeout)
  if call('EXISTS', key(lease.run)) == 1 then call('HINCRBY', key(lease.run), 'leases', 1) end
  lease.live, lease.deals = is_live(lease.run), {}
  lease.job = (call('HGET', key(lease.run), 'job') or ''):sub(1, a.max_size + 1)
  for _, ticket in ipairs(lease.tickets) do
    local cards = call('HGET', key(lease.run, 'deals'), ticket)
    if cards then
      local deaths = deaths_of(lease.run, ticket)
      table.insert(lease.deals, {
        id = ticket,
        cards = cards:sub(1, a.max_size + 1),
        waited = now - ticket:match('@(.*)'),
        deaths = deaths,
        given_up = deaths >= MAX_STARTS,
      })
    end
  end
  return lease
end

-- A deal's first result is its only one, whoever sends it and whatever became of their lease.
local function record(run, ticket, verdict, outcome)
  local cards = call('HGET', key(run, 'deals'), ticket)
  if not cards then return false end
  call('HDEL', key(run, 'deals'), ticket)
  call('XADD', key(run, 'results'), '*', 'ticket', ticket, 'cards', cards, 'outcome', outcome)
  call('ZREM', RACES, run .. ' ' .. ticket)
  call('HINCRBY', key(run), 'result:' .. verdict, 1)
  call('HSET', key(run), 'updated', now)
  return true
end

-- Records `a.results`, renews the lease for the tickets in `a.keep`, and hands the others back.
function steps.update(a)
  local news = { recorded = {}, stop = true }
  for _, result in ipairs(a.results) do
    if record(a.run, unpack(result)) then table.insert(news.recorded, result[1]) end
  end
  news.cancelled = call('HEXISTS', key(a.run), 'cancelled') == 1
  local lease = read_lease(a.lease)
  if lease then
    local kept = {}
    for _, ticket in ipairs(a.keep) do
      kept[ticket] = true
      if is_owed(a.run, ticket) and is_active(a.run) then news.stop = is_dismissed(a.lease) end
    end
    for index = #lease.tickets, 1, -1 do
      local ticket = lease.tickets[index]
      if not kept[ticket] then hand_back(lease, ticket, ticket == a.hard and 'hard' or lease.pile) end
    end
    lease.tickets = a.keep
    if #a.keep == 0 then end_lease(a.lease, lease) else hold(a.lease, lease, a.timeout) end
    if a.race and not news.stop then call('ZADD', RACES, 'NX', 0, a.run .. ' ' .. a.race) end
  end
  settle(a.run)
  news.live_waiting = call('EXISTS', LIVE) == 1
  news.easy_waiting = call('EXISTS', key(a.run, 'fresh'), key(a.run, 'suspect')) > 0
  news.work_waiting = call('EXISTS', LIVE, BULK) > 0
  return news
end

-- Takes back the leases in `a.leases`, or else all that have lapsed. Nobody knows which deal of a batch killed
-- its worker, so under `a.blame` each is marked, and is tried alone from then on.
function steps.reclaim(a)
  local reclaimed = {}
  for _, id in ipairs(a.leases or call('ZRANGEBYSCORE', DEADLINES, 0, now)) do
    local lease = read_lease(id)
    if lease then
      for index = #lease.tickets, 1, -1 do
        local ticket = lease.tickets[index]
        local doubt = deaths_of(lease.run, ticket) + 1 == MAX_STARTS - 1 and 'last' or 'suspect'
        if hand_back(lease, ticket, a.blame and doubt or lease.pile) then
          if a.blame then call('HINCRBY', key(lease.run, 'deaths'), ticket, 1) end
          reclaimed[lease.run] = (reclaimed[lease.run] or 0) + 1
        end
      end
      end_lease(id, lease)
    end
  end
  return reclaimed
end

function steps.dismiss(a)
  return call('SET', PREFIX .. 'dismissed:' .. a.worker, 1, 'EX', 600)
end

function steps.held(a)
  return leases_of(a.worker)
end

return cjson.encode(steps[ARGV[1]](cjson.decode(ARGV[2])))
