### The browser page's own controls, in Spanish. Model-translated.

## The connection

page-link-connecting = Conectando…
page-link-lost = Reconectando…
page-link-ended = Sin conexión
page-link-stalled = No responde…
page-link-lost-note = Se ha perdido la conexión.
page-reconnect = Reconectar
page-not-sent = No se ha enviado. { $reason }
page-no-connection = No hay conexión con el servidor.
page-no-answer = El servidor no responde.
page-too-long = Es demasiado largo. El servidor admite { $kilobytes } KB cada vez.
page-kept-on-the-way = Aún en camino:
page-kept-lost = Puede que no haya llegado:
page-kept-empty-line = Intro
page-kept-send = Reenviar
page-kept-discard = Descartar

## The forms for an account

page-log-in = Entrar
page-sign-up = Nuevo personaje
page-create = Crear
page-to-log-in = Ya tengo personaje
page-name = Nombre
page-name-rule = Una sola palabra, sin espacios
page-name-prompt = Nombre:
page-invitation = Código de invitación
page-password = Contraseña
page-password-again = Repite la contraseña
page-password-change = Cambiar la contraseña
page-password-current = Contraseña actual
page-password-new = Contraseña nueva
page-password-new-again = Repite la nueva
page-passwords-differ = Las dos contraseñas no coinciden.
page-password-cut-off = Se cortó al escribir la contraseña. Pulsa Intro.
page-continue = Continuar

## The story and the controls under it

page-game = Juego
page-story = Historia
page-needs-javascript = Esta página necesita JavaScript. Un cliente de MUD o telnet funciona sin él.
page-new-text = Hay texto nuevo abajo
page-fills-input = Pone la orden en el cuadro de texto
page-command = Orden
page-type-here = o escribe aquí
page-send = Enviar
page-leave-line-editor = Sal primero del editor de líneas: tomaría eso como texto.
page-here = Aquí
page-this-room = Este lugar
page-things-more = y { NUMBER($count) } más
page-menu = Menú
page-choices = Opciones
page-number = Número
page-number-less = Menos
page-number-more = Más
page-number-ok = Vale
page-lines = Tu texto
page-lines-send = Listo
page-lines-leave = Salir
page-lines-first = Termina o deja tu texto primero.
page-exits = Salidas
page-exit-closed = { $direction } (cerrada)
page-exit-unlock = { $direction } (abrir con llave)

## The sidebar

page-status = Estado
page-player = Personaje
page-clock = Tiempo restante
page-panels = Paneles
page-pack = Mochila
page-pack-empty = No llevas nada.

## The map

page-map = Mapa
page-map-around = Mapa de los alrededores: { $room }
page-map-exit = { $direction }: { $room }
page-map-exit-unexplored = { $direction }: sin explorar
page-map-articles = el, la, los, las, un, una
page-walk-hurt = Te detienes: te han herido.
page-walk-astray = Te detienes: no es por aquí por donde querías venir.
page-walk-no-way = Te detienes: no conoces ningún camino hasta allí.
page-walk-blocked = Te detienes: no has podido seguir ({ $direction }).

## The party

page-party = Grupo
page-party-invited = { page-party }, { $count ->
        [one] 1 invitación
       *[other] { $count } invitaciones
    }
page-party-leads = lidera
page-party-away = ausente
page-party-join = Unirse a { $name }
page-party-leave = Dejar el grupo
page-party-none = Vas por tu cuenta. Para invitar a alguien, elige su nombre cuando lo veas.

## Chat

page-chat = Charla
page-chat-unread = { page-chat }, { $count } sin leer
page-chat-new = Nuevo:
page-chat-all = todo
page-chat-tells = privados
page-chat-empty = Aquí se guardan los mensajes privados y los canales.
page-chat-reply-to = Responder a { $name }…
page-chat-reply-on = Responder en { $channel }…
