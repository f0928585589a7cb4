from twisted.application.service import ServiceMaker

server = ServiceMaker("marias", "marias.tap", "A server for Mariáš and Mau-Mau.", "marias")
