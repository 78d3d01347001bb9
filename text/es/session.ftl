### Model-translated from the English.

## Logging in

banner = #eTe damos la bienvenida a { $world }.#n
login-help =
    Escribe tu nombre para entrar, o un nombre nuevo para registrarte.
    En una sola línea: #econectar NOMBRE CONTRASEÑA#n o #ecrear NOMBRE CONTRASEÑA#n. Para irte: #eabandonar#n.
    Si usas un lector de pantalla, escribe: #epantalla lector sí#n
words-login-connect = conectar
words-login-create = crear

login-ask-name = Nombre:
login-ask-password = Contraseña:
login-ask-sign-up = Todavía nadie se llama { $name }. ¿Quieres registrarte con ese nombre? (sí/no)
login-ask-new-password = Elige una contraseña:
login-ask-password-again = Repite la contraseña:

login-button-back = Volver
login-button-yes = Sí
login-button-no = No
login-yes-or-no = Responde sí o no.
login-no-account = No hay ninguna cuenta con el nombre { $name }. Para registrarte: #ecrear { $name } CONTRASEÑA#n
login-password-wrong = Esa no es la contraseña de { $name }.
login-password-retry = Inténtalo de nuevo, o pulsa Intro para dar otro nombre.
login-passwords-differ = Las dos contraseñas no coinciden.
login-banned = { $name } tiene prohibida la entrada.
login-banned-because = { $name } tiene prohibida la entrada: { $reason }
login-address-banned = Tu dirección tiene prohibida la entrada.
login-address-banned-because = Tu dirección tiene prohibida la entrada: { $reason }
login-ban-ends = La prohibición termina el { $time } UTC.
login-deleted = Tu cuenta ha sido eliminada.
login-help-closed =
    Escribe tu nombre para entrar. El registro está cerrado.
    En una sola línea: #econectar NOMBRE CONTRASEÑA#n. Para irte: #eabandonar#n.
    Si usas un lector de pantalla, escribe: #epantalla lector sí#n
login-sign-ups-closed = El registro está cerrado.
login-no-account-closed = No hay ninguna cuenta con ese nombre, y el registro está cerrado.
login-invitation-needed = Para registrarte necesitas una invitación del equipo.
login-ask-invitation = Código de invitación:
login-invitation-wrong = Eso no es una invitación, o ya se ha usado o ha caducado.
login-fault = El servidor ha tenido un fallo. Inténtalo de nuevo.
login-not-attached = No ha sido posible llevarte al mundo. Vuelve a entrar para intentarlo otra vez.
login-too-slow = Has tardado demasiado en entrar.
login-too-often = Ha habido demasiados intentos de entrar desde tu dirección. Inténtalo de nuevo dentro de { $seconds } s.
login-goodbye = Hasta pronto.
login-needed = Primero tienes que entrar.

## Logging in by GMCP

login-gmcp-busy = Ya has entrado, o estás entrando.
login-gmcp-no-account = No hay ninguna cuenta con ese nombre.
login-gmcp-failed = No se ha podido entrar como { $name }.

## Names and passwords that are refused

account-name-invalid = Un nombre tiene de 2 a 20 letras, sin espacios ni cifras.
account-name-invisible = Un nombre no puede llevar caracteres invisibles. Escríbelo de nuevo, en vez de pegarlo.
account-name-variant = Un nombre necesita letras normales, no sus formas anchas, estrechas, voladas, ligadas o decoradas.
account-name-mixed = Un nombre debe usar un solo sistema de escritura, como el latino, el cirílico o el japonés.
account-name-accents = { $name } solo se distingue del nombre { $other } por los acentos. Elige otro.
account-name-alike = { $name } se parece demasiado al nombre { $other }, aunque sus letras sean otras. Elige otro.
account-name-reserved = «{ $name }» tiene un significado en el juego. Elige otro nombre.
account-name-taken = El nombre { $name } ya está en uso. Elige otro.
account-password-short = Una contraseña necesita al menos { $least } caracteres.
account-renamed = Ahora te llamas { $name }. Usa ese nombre para entrar.
account-deleted-name = (cuenta borrada)
account-password-controls = Una contraseña ocupa una sola línea y no lleva códigos de control.

## The connection

connection-server-full = El servidor está lleno. Inténtalo más tarde.
connection-too-many = Hay demasiadas conexiones desde tu dirección. Cierra una primero.
connection-closed = La conexión está cerrada.
connection-line-too-long = Esa línea era demasiado larga y se ha descartado.
connection-output-skipped = Se ha omitido parte del texto, porque tu cliente no lo estaba leyendo.
connection-unfinished = Eso no ha llegado a terminar. Detalle técnico: { $reason }

## Stops and outages

server-stopping = El servidor se está deteniendo. Todo ha quedado guardado.
server-not-gateway = Este nodo no admite jugadores. Conéctate a una pasarela.
server-dropped = Este servidor ha perdido su puesto en el clúster. No se ha perdido nada de lo que has visto. Vuelve a conectarte.
server-paused-unsaved = El mundo está en pausa, porque ahora mismo no se puede guardar. No se ha perdido nada de lo que has visto.
server-paused-apart = El mundo está en pausa, porque ahora mismo sus servidores no pueden comunicarse. No se ha perdido nada.
server-paused-restarting = El mundo está en pausa, porque se está reiniciando. Lo que escribas se hará cuando vuelva.
server-resumed = El mundo vuelve a estar en marcha.

## The pager

pager-prompt = Más (Intro, o q para parar)
pager-button-more = Más
pager-button-stop = Parar
words-pager-stop = q, parar

## Display settings

words-display-colour = color
words-display-width = ancho
words-display-prompt = indicador
words-display-paging = paginación
words-display-reader = lector
words-display-on = sí, activar
words-display-off = no, desactivar
words-display-auto = auto, automático

display-name-colour = color
display-name-width = ancho
display-name-prompt = indicador
display-name-paging = paginación
display-name-reader = lector

display-choices-colour = sí, no o auto
display-choices-width = un número de 20 a 500, no o auto
display-choices-prompt = hasta 80 caracteres (por ejemplo, { "{hp}/{maxhp}" }>), no o auto
display-choices-paging = un número de líneas de 5 a 200, sí o no
display-choices-reader = sí, no o auto

display-value-on = sí
display-value-off = no
display-value-auto = auto

display-line = #e{ $setting }#n: { $value }. Admite: { $choices }.
display-line-auto = #e{ $setting }#n: auto, ahora { $value }. Admite: { $choices }.
display-how = Para cambiar un ajuste, escribe por ejemplo: #epantalla lector sí#n
display-changed = Has cambiado el ajuste { $setting } a: { $value }.
display-unknown = Los ajustes de pantalla son color, ancho, indicador, paginación y lector. Escribe pantalla.
display-bad-value = Después de pantalla { $setting }, escribe: { $choices }.
