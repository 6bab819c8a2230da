import asyncio

from clinch_service.web.public_queue import PublicQueue


async def test_staff_get_their_turns_while_a_crowd_is_answered_from_memory():
    answered = []

    async def app(scope, receive, send):
        # Staff wait for the database, which takes several turns of the event loop.
        for _ in range(10 if scope["headers"] else 0):
            await asyncio.sleep(0)
        await send("staff" if scope["headers"] else "public")

    async def send(who):
        answered.append(who)

    queue, viewer = PublicQueue(app), {"type": "websocket", "path": "/api/live", "headers": []}
    clerk = viewer | {"headers": [(b"authorization", b"Bearer a-key")]}
    await asyncio.gather(*(queue(scope, None, send) for scope in [*[viewer] * 500, clerk]))
    assert len(answered) == 501
    assert answered.index("staff") < 50
